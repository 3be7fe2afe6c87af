"""Rooms: people and bots under one code, who play one game after another."""
