"""`oga`: the Whot! network, with search at play time over samples of the hidden cards."""
