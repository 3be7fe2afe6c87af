"""What spans rooms: queues, tournaments, commands to every node, and maintenance."""
