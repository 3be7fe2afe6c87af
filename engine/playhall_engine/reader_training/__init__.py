"""Fitting and scoring the reader of typed talk. A server imports none of it."""
