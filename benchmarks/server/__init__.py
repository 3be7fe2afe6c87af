"""Benchmarks of the server, on loopback. Each module with a `main` is one command."""
