"""Contests (`playhall arena --isolate`): each entrant is a process that sees only its own seat."""
