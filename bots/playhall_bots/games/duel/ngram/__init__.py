"""The n-gram mind reader. Its play at Whot! is in that game's folder."""
