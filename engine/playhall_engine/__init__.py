"""What a game is made of, and how installed games are found and replayed. It knows no game."""
