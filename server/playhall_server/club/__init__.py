"""What is wider than one room: queues, tournaments, orders to every node, and erasure."""
