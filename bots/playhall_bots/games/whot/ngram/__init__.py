"""How the `ngram` bot reads and plays Whot!."""
