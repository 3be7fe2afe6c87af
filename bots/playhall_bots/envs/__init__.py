"""The environments of any game: its derived actions and observations, and the one for a learner."""
