"""Trying out a bot written in any language, and telling its author what it got wrong."""
