"""What each request does. A handler refuses before it changes anything."""
