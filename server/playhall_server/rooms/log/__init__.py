"""A room's log of entries, and the state that results from it. Nothing here does I/O."""
