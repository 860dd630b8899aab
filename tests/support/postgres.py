"""A throwaway PostgreSQL server, behind the `postgres_url` fixture."""

import os
import pwd
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from ops.ports import LOOPBACK, free_port

AS_NOBODY = """
import os, pwd, sys
user = pwd.getpwnam("nobody")
os.setgroups([]), os.setgid(user.pw_gid), os.setuid(user.pw_uid)
os.chdir("/")
os.execv(sys.argv[1], sys.argv[1:])
"""


def answers(url):
    import psycopg

    try:
        psycopg.connect(url, connect_timeout=5).close()
    except psycopg.OperationalError:
        return False
    return True


@contextmanager
def running_postgres(initdb):
    from ops.supervisor import Role, Supervisor

    # Not under pytest's own folder, which only its owner may enter: PostgreSQL refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="trivet-postgres-") as name:
        folder, password, port = Path(name), secrets.token_hex(16), free_port()
        (folder / "password").write_text(password)
        run = []
        if os.geteuid() == 0:
            run = [sys.executable, "-c", AS_NOBODY]
            shutil.chown(folder, pwd.getpwnam("nobody").pw_uid)
        options = ["--username=trivet", f"--pwfile={folder / 'password'}", "--auth=scram-sha-256", "--no-sync"]
        made = subprocess.run(
            [*run, initdb.resolve(), *options, "--encoding=UTF8", "--locale=C", folder / "data"],
            capture_output=True,
            text=True,
        )
        if made.returncode:
            pytest.skip(f"initdb failed. Install PostgreSQL where every user can run it.\n{made.stderr[-500:]}")
        url = f"postgresql://trivet:{password}@{LOOPBACK}:{port}/postgres"
        server = [initdb.resolve().with_name("postgres"), "-D", folder / "data", "-h", LOOPBACK, "-p", str(port)]
        command = [*run, *server, "-F", "-k", "", "-N", "200"]
        role = Role("postgres", command, {**os.environ, "LC_ALL": "C"}, is_ready=lambda: answers(url), stop_seconds=9)
        with Supervisor(folder / "logs") as supervisor:
            supervisor.start(role)
            supervisor.wait_until_ready(role)
            yield url
            disconnect_everyone(url)


def disconnect_everyone(server_url):
    """On SIGTERM the server waits for its clients, and a test's pool may still be one."""
    import psycopg

    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )


def new_database(server_url):
    import psycopg

    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"
