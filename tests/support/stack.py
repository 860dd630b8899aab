"""Real servers for tests. One whose program cannot be had skips its tests, with the remedy."""

import os
from contextlib import contextmanager

import pytest

from ops.programs import program
from trivet.errors import BadSetup
from trivet.settings import read_settings


def or_skip(find, *arguments):
    try:
        return find(*arguments)
    except BadSetup as error:
        pytest.skip(str(error))


@contextmanager
def serving(make_server, folder):
    from ops.supervisor import Supervisor

    server = or_skip(make_server, read_settings({**os.environ, "TRIVET_DATA_DIR": str(folder)}), folder)
    with Supervisor(folder / "logs") as supervisor:
        supervisor.start(server.role)
        supervisor.wait_until_ready(server.role)
        yield dict(server.variables)


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    """One Redis for the whole run. Tests share it: use keys of your own, or flush it first."""
    from ops.servers.redis import local_redis

    with serving(local_redis, tmp_path_factory.mktemp("redis")) as variables:
        yield variables["REDIS_URL"]


@pytest.fixture(scope="session")
def neo4j_settings(tmp_path_factory):
    """NEO4J_URI, NEO4J_USER and NEO4J_PASSWORD of one Neo4j for the whole run. It has one database: empty it first."""
    from ops.servers.neo4j import local_neo4j

    with serving(local_neo4j, tmp_path_factory.mktemp("neo4j")) as variables:
        yield variables


@pytest.fixture(scope="session")
def postgres_server():
    from tests.support.postgres import running_postgres

    with running_postgres(or_skip(program, read_settings(os.environ), "initdb")) as url:
        yield url


@pytest.fixture
def postgres_url(postgres_server):
    """The DATABASE_URL of a new, empty database."""
    from tests.support.postgres import new_database

    return new_database(postgres_server)
