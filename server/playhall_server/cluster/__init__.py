"""Several nodes on one PostgreSQL database, relaying to each other over Redis."""
