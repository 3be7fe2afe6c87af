"""Whot!: how it is dealt, which cards may follow, and what they do."""
