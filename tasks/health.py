"""Whether each part answers. Workers say so through Redis, so asking costs one round trip and never waits."""

import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import cast

from celery import signals
from redis import Redis, RedisError

from tasks.app import app, services
from trivet.errors import TrivetError, Unavailable
from trivet.services import Services

PLAN_QUEUES = ("home", "plans", "research")
PULSE_SECONDS = 1
SILENT_SECONDS = 6


def unserved(redis: Redis, queues: Collection[str]) -> list[str]:
    pulses = cast(list[bytes | None], redis.mget([f"served:{queue}" for queue in queues]))
    return [queue for queue, pulse in zip(queues, pulses, strict=True) if pulse is None]


def problems(clients: Services) -> dict[str, str]:
    """Each part that does not answer, with what is wrong."""

    def workers() -> None:
        if idle := unserved(clients.redis, PLAN_QUEUES):
            raise Unavailable(f"No worker serves these queues: {', '.join(idle)}.")

    checks: dict[str, Callable[[], object]] = {
        "database": lambda: clients.db.ping(),
        "graph": lambda: clients.graph.ping(),
        "broker": lambda: clients.redis.ping(),
        "worker": workers,
    }
    found = {}
    for part, check in checks.items():
        try:
            check()
        except TrivetError as error:
            found[part] = str(error)
        except RedisError:
            found[part] = "Redis does not answer."
    return found


def _pulse(queues: list[str]) -> None:
    while True:
        with suppress(RedisError):
            for queue in queues:
                services().redis.set(f"served:{queue}", 1, ex=SILENT_SECONDS)
        time.sleep(PULSE_SECONDS)


@signals.worker_ready.connect
def _report_for_work(**_: object) -> None:
    queues = list(app.amqp.queues.consume_from)
    if "research" in queues:
        services().researcher.warm_up()
    threading.Thread(target=_pulse, args=(queues,), name="pulse", daemon=True).start()
