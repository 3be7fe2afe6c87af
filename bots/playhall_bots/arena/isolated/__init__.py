"""`playhall arena --isolate`: each entrant is a process of its own, which is told only its seat."""
