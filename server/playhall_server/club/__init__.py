"""The features that span rooms: queues, tournaments, commands to every node, and maintenance."""
