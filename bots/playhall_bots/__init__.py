"""The bot kit, the built-in bots and the arena."""
