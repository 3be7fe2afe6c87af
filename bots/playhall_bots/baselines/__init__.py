"""The yardsticks that other bots are measured against. They are never tuned."""
