"""The arena's results: win rates with intervals, as tables, JSON and plots."""
