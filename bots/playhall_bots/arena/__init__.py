"""Bots playing each other without a server, and how well each did."""
