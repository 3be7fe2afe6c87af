"""The n-gram mind reader, the classic oracle that it improves on, and that oracle's mirror."""
