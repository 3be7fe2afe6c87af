"""The server: rooms, storage, and the WebSocket and HTTP edge. It knows no bot and no game."""
