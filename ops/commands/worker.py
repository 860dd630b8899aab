import os
import sys
from contextlib import closing
from pathlib import Path

import click

from ops.roles.queues import QUEUES, parse_queues
from ops.stack import role_settings
from trivet.services import Services
from trivet.settings import load_settings


@click.command()
@click.option("--queues", required=True, callback=parse_queues, help=f"Some of {','.join(QUEUES)}.")
@click.option("--concurrency", type=click.IntRange(1, 1000), help="Tasks at once. The default suits the queues.")
@click.option("--name", help="Its name in Flower. By default its first queue and its process id.")
@click.option("--ready-file", type=click.Path(path_type=Path), hidden=True)
@click.option("--with-scheduler", is_flag=True, hidden=True)
def command(
    queues: list[str], concurrency: int | None, name: str | None, ready_file: Path | None, with_scheduler: bool
) -> None:
    """Run one worker.

    On another host it serves plans, research and scans, and needs only the Redis and Neo4j settings.
    """
    settings = role_settings(load_settings())
    # A supervisor's own worker has the right settings, and must start even while a server is away.
    if ready_file is None:
        from ops.installation import check_worker

        with closing(Services(settings)) as services:
            check_worker(services, queues)
    os.environ.update(settings.environ)

    from ops.roles.worker import run_worker

    sys.exit(
        run_worker(settings, name or f"{queues[0]}-{os.getpid()}", queues, concurrency, ready_file, with_scheduler)
    )
