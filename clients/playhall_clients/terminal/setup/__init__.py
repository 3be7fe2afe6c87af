"""Choosing a room's game, rules and bots."""
