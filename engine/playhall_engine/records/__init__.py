"""Saved games: reading their files, replaying them, and turning them into training data."""
