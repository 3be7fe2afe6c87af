"""The database of rooms' logs, players and finished games."""
