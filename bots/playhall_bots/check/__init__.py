"""`playhall check`, which plays a bot written in any language and reports its mistakes."""
