"""A room as the fold of its log. Nothing here touches a socket, a database or the time."""
