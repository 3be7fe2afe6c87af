"""Talk at the table: what is heard, typing a line, and making claims."""
