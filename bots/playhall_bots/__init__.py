"""The bot kit, the built-in bots and the arena."""

import warnings

# On some processors, OpenBLAS's kernel for small products also works on stale memory beside its
# operands. The result is right, but numpy then prints a warning in the middle of a user's output.
warnings.filterwarnings(
    "ignore", "invalid value encountered in matmul", RuntimeWarning, r"playhall_bots\."
)
