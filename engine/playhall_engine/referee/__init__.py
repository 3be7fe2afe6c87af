"""The one referee, which rooms, the arena, contests and replays all use."""
