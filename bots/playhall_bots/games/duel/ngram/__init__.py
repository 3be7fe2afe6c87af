"""The `ngram` bot, its weights file and its play in duels. Its Whot! play is in `whot.ngram`.

Forty tables count what each player chose after the last 0 to 20 rounds, with and without decay.
Their contexts are the choices, the steps between throws, and the outcomes. Each count votes for a
choice and for its rotations, which predicts an opponent who is predicting the bot.

Five online softmax regressions weigh the votes. Two start from the prior and suit people, and three
start from zero and suit programs. Their forecasts are averaged by recent likelihood, and `strategy`
chooses the throw. A round takes constant time.
"""
