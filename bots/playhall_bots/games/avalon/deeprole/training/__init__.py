"""Training a value network. This is the only part of `deeprole` that imports torch."""
