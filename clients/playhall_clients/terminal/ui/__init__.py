"""Text styles, dialogs and other parts that every screen uses."""
