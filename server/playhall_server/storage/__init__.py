"""Where logs, players and finished games are kept."""
