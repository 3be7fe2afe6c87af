"""Finished games: their replays and analysis."""
