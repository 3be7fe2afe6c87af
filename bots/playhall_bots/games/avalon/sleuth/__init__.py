"""`sleuth`: Bayesian deduction in Avalon, under a model of how people play."""
