"""What is particular to each built-in game: its bots, its analysis and its environment.

The catalogue reads `LISTINGS` from each folder here, so a folder's `__init__` imports no bot.
"""
