"""`elder`, which deduces the roles from votes, deaths and claims, and its weaker settings."""
