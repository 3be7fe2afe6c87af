"""How the `ngram` bot models its opponents and chooses its moves in Whot!."""
