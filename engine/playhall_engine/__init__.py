"""The base classes of a game, the referee, and records. This package knows no particular game."""
