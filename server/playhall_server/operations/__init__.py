"""What an operator sets and watches: settings, limits, logs and metrics."""
