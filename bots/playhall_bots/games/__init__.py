"""The bots, the analysis and the environment of each built-in game.

The catalogue reads `LISTINGS` from each folder here, so a folder's `__init__` imports no bot.
"""
