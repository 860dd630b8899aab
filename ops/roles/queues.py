"""Which worker serves which queues."""

from collections.abc import Collection

import click

WORKERS = {"home": ("home", "plans"), "research": ("research",), "chores": ("chores", "scans")}
"""Three workers fit the memory of a small machine, and keep slow work away from quick work."""
QUEUES = tuple(queue for queues in WORKERS.values() for queue in queues)
HOME_QUEUES = ("home", "chores")
"""Their tasks use the SQL database and the data folder."""
SLOW_QUEUES = frozenset({"chores", "scans"})


def workers_for(queues: Collection[str]) -> dict[str, list[str]]:
    shares = {name: [queue for queue in usual if queue in queues] for name, usual in WORKERS.items()}
    return {name: share for name, share in shares.items() if share}


def parse_queues(_context: click.Context, _option: click.Parameter, text: str) -> list[str]:
    queues = list(dict.fromkeys(text.replace(",", " ").split()))
    if not queues or not set(queues) <= set(QUEUES):
        raise click.BadParameter(f"name some of {', '.join(QUEUES)}, with commas between them")
    return queues
