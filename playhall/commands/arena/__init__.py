"""`playhall arena`."""
