"""`softmax`, where the tests of this folder import it."""

from playhall_bots.common.arrays import softmax as softmax
