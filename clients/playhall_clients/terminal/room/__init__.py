"""The screens of a room: the lobby, the host's menu, and switching between them and the board."""
