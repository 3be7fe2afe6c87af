"""The messages that describe a room and its game to clients."""
