"""The tables. To change them, add a migration; a released one is never edited."""

# The schema's version is the number of these that have been run.
MIGRATIONS: list[list[str]] = [
    [
        "CREATE TABLE schema_version (version INTEGER NOT NULL)",
        "INSERT INTO schema_version VALUES (0)",
        """CREATE TABLE players (
            id TEXT PRIMARY KEY,
            token_hash TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            bot BOOLEAN NOT NULL
        )""",
        """CREATE TABLE entries (
            room TEXT NOT NULL,
            position BIGINT NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (room, position)
        ) WITHOUT ROWID""",
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            game TEXT NOT NULL,
            ended_ms BIGINT NOT NULL,
            record TEXT NOT NULL
        )""",
    ],
]
