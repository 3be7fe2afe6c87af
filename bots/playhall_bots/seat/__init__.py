"""Playing one seat over a connection: following its game, moving and talking."""
