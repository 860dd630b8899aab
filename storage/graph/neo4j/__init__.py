"""The recipe graph on a Neo4j server."""
