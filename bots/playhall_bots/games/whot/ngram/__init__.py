"""How the `ngram` bot models its opponents and chooses its moves in Whot!.

Counting cards gives the chance that a card sends the next player to market, and n-grams adjust it
by that player's last two responses to the shape. The bot plays out its turn in the game's engine,
so it follows every house rule. A small network, fitted by TD(λ), scores each way that the turn
could end. That network learnt to draw the market down, so where the market is refilled the bot
draws only when it must.
"""
