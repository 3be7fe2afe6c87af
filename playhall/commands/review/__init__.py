"""`playhall review`: verifying records, and printing each game with its analysis."""
