"""The `Bot` base class, and the code that calls an author's bot safely."""
