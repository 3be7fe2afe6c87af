"""Finished games: history, ratings, replays and analysis."""
