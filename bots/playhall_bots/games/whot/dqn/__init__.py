"""`dqn`: a deep Q-network for Whot!. It plays with numpy; only `training` imports torch.

One encoder, shared by training and play, turns the seat's `Turn` into 393 numbers. They include an
estimate of each other hand, which discounts the cards that its seat could have played when it drew.
An older weights file has 368 inputs, and ignores the rest. The network has one plain layer, three
residual ones and a dueling head, and gives the chance of winning after each of 55 actions. The bot
always calls "last card". `network.shipped_for` picks one of the three shipped networks.

The only reward is winning, or in a knockout surviving the deal. The targets are Double Q λ-returns,
which follow one seat's moves and are cut at exploratory ones, and the loss is cross-entropy. Where
the market never runs out, going to market by choice costs 1.5% of the win chance, because the
network would otherwise keep drawing to build a long run. `--hurry` charges that at every table.

Training steps thousands of tables at once as torch tensors, at about 50 kB each. They mix sizes,
presets and random house rules. The opponents are `streak` at 40% of tables, past versions and
`--league` files at 30%, the network itself at 25%, and `random` at the rest. A `--league` file must
be as wide as the network.
"""
