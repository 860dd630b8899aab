"""Whether each part answers. Workers say so through Redis, so asking never waits for one."""

import gc
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

import msgspec
from celery import signals
from redis import Redis, RedisError

from tasks.app import app, services
from trivet.errors import TrivetError, Unavailable
from trivet.services import Services

PLAN_QUEUES = ("home", "plans", "research")
PARTS = ("database", "graph", "broker", "worker")
PULSES = "trivet:workers"
PULSE_SECONDS = 1
SILENT_SECONDS = 6
GC_ALLOCATIONS = 5000


@dataclass(frozen=True, slots=True, order=True)
class Worker:
    name: str
    queues: tuple[str, ...]


def _now(redis: Redis) -> int:
    """Redis's clock, since the hosts' own may differ."""
    return redis.time()[0]


def live_workers(redis: Redis) -> list[Worker]:
    recent = cast(list[bytes], redis.zrangebyscore(PULSES, _now(redis) - SILENT_SECONDS, "+inf"))
    return sorted(msgspec.json.decode(pulse, type=Worker) for pulse in recent)


def problems(clients: Services) -> dict[str, str]:
    """Each part that does not answer, with what is wrong."""

    def workers() -> None:
        served = {queue for worker in live_workers(clients.redis) for queue in worker.queues}
        if idle := [queue for queue in PLAN_QUEUES if queue not in served]:
            raise Unavailable(f"No worker serves these queues: {', '.join(idle)}.")

    checks: list[Callable[[], object]] = [
        lambda: clients.db.ping(),
        lambda: clients.graph.ping(),
        lambda: clients.redis.ping(),
        workers,
    ]
    found = {}
    for part, check in zip(PARTS, checks, strict=True):
        try:
            check()
        except TrivetError as error:
            found[part] = str(error)
        except RedisError:
            found[part] = "Redis does not answer."
    return found


def _pulse(redis: Redis, worker: Worker) -> None:
    while True:
        with suppress(RedisError):
            now = _now(redis)
            redis.zadd(PULSES, {msgspec.json.encode(worker): now})
            redis.zremrangebyscore(PULSES, 0, now - SILENT_SECONDS - 1)
        time.sleep(PULSE_SECONDS)


@signals.worker_ready.connect
def _report_for_work(sender: Any, **_: object) -> None:
    worker = Worker(sender.hostname, tuple(app.amqp.queues.consume_from))
    if "research" in worker.queues:
        services().researcher.warm_up()
    # What is loaded by now lives for ever. Looking through it for cycles, and so often, costs a busy worker dearly.
    gc.freeze()
    gc.set_threshold(GC_ALLOCATIONS)
    threading.Thread(target=_pulse, args=(services().redis, worker), name="pulse", daemon=True).start()
