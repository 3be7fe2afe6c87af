"""Changes to rooms that no member asked for: timeouts, abandoned games and erasure."""
