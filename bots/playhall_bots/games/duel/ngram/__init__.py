"""The `ngram` bot, its weights file and its play in duels. Its Whot! play is in `whot.ngram`."""
