"""The club: tournaments, and waiting in a queue for strangers."""
