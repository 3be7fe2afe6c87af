"""The conformance suite behind `playhall.testing.check_game`."""
