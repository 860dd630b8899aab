"""The recipe graph, on Neo4j and on SQLite."""
