"""The recipe graph in one SQLite file, searched with FTS5."""
