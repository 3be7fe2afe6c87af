"""The terminal client, `playhall play`."""
