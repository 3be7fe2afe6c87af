"""Draws the table that a game describes with a layout."""
