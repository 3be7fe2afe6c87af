"""The parts of `SeatRunner`: what one seat is told over a connection, and how it responds."""
