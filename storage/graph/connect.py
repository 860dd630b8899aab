"""Which store an installation uses."""

from storage.graph.store import Graph
from trivet.settings import Settings

SQLITE_FILE = "graph.sqlite3"


def open_graph(settings: Settings) -> Graph:
    """Neo4j when `NEO4J_URI` is set, else a file in the data folder. Nothing is opened before the first call."""
    if settings.neo4j_uri:
        from storage.graph.neo4j.graph import Neo4jGraph

        return Neo4jGraph(settings.neo4j_uri, settings.neo4j_user, settings.neo4j_password)

    from storage.graph.sqlite.graph import SqliteGraph

    return SqliteGraph(settings.data_dir / SQLITE_FILE)
