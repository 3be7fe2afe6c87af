"""`deeprole`: CFR+ with deduction over value networks. docs/deeprole.md explains it."""
