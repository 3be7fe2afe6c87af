"""The network side: sockets, HTTP, and who is let in."""
