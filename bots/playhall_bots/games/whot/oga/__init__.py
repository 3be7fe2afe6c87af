"""`oga`: the Whot! Q-network with a determinized Monte Carlo search at play time."""
