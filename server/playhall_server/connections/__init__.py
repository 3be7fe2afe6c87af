"""Who is connected, and the journal through which they are told things."""
