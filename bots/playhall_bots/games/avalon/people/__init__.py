"""Models of how people play Avalon, and fitting them. `crowd` and `sleuth` are built on these."""
