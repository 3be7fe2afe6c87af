"""The arena, where bots play each other without a server and their results are measured."""
