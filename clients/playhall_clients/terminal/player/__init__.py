"""A player's account, past games, replays and ratings."""
