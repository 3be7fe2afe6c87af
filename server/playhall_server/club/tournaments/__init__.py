"""Tournaments: their stored state, pairing, scoring, and the runner that plays each round."""
