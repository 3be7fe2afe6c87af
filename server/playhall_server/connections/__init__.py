"""Connections, presence, and the journal through which all output passes."""
