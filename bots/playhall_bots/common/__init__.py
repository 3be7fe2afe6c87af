"""Base classes and helpers that the built-in bots of every game use."""
