"""`elder`, which deduces the roles from votes, deaths and claims, and its weaker settings.

It keeps a posterior over the ways that the werewolves and traitors could sit. With five or fewer
alive, `endgame` picks its vote, victim, bluff or confession by its exact chance of winning. In a
larger village, `headcount` values each death, and it bluffs at set rates. As seer, it checks the
likeliest werewolf that is still in doubt. It weighs a typed claim like a sent one, but allows for a
misreading. About half of the bots ignore the first accuser of day 1, unless it claims a power.

`watchman` ignores past votes, plays out no endgame, is more random, and bluffs half as often.
`yokel` plays mostly at random unless a seer has spoken, and seldom bluffs.
"""
