from contextlib import closing

import pytest

from storage.graph.connect import open_graph


@pytest.fixture(params=["sqlite", "neo4j"])
def graph_settings(request, settings):
    return settings.changed(**request.getfixturevalue("neo4j_settings")) if request.param == "neo4j" else settings


@pytest.fixture
def graph(graph_settings):
    """An empty graph. A test that takes it runs once on each store."""
    with closing(open_graph(graph_settings)) as store:
        store.migrate()
        store.clear()
        yield store
