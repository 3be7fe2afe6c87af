"""The rule engines: pure and seeded, with no I/O, clock or global randomness."""
