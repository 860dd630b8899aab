"""The servers that Trivet starts for itself when the settings name none: Redis and Neo4j."""
