"""Rooms: each is the fold of its log, and `room.py` tells its life from opening to closing."""
