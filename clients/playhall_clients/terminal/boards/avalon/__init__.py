"""The Avalon board."""
