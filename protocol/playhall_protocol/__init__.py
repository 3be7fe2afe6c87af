"""What travels between a Playhall server and its clients, and what is saved as a record."""
