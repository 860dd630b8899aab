import os

import click

from ops.stack import role_settings
from trivet.settings import load_settings


@click.command()
def command() -> None:
    """Run the scheduler, which sends the sweeper and other timed tasks. An installation needs one."""
    os.environ.update(role_settings(load_settings()).environ)

    from ops.roles.worker import run_scheduler

    run_scheduler()
