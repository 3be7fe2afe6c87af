"""The n-gram model that predicts a player's next choice, and the optimiser that fits it."""
