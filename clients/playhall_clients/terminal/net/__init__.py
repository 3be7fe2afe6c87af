"""The connection to a server, its HTTP routes and links, and the saved identity."""
