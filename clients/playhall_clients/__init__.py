"""Ways to reach a server: the async connection and the terminal client."""
