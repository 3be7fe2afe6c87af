"""What the Avalon bots say at the table."""
