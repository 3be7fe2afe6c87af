"""Making a value network. Only this package imports torch."""
