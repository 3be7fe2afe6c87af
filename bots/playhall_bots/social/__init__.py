"""What the bots of any game with hidden sides share: listening, weighing claims and speaking."""
