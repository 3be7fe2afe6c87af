"""Bot processes that connect to a server: joining a room, or taking invitations as a worker."""
