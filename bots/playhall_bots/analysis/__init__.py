"""What the built-in bots make of a finished game."""
