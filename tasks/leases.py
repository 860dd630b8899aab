"""Telling work that is running or queued from work that was lost.

A job is a plan, a scan, an import or a service run. Each of its tasks takes the job's id as its first argument. While
one runs, its worker renews the job's lease in Redis. A job with no lease and no message in any queue is lost.
"""

import logging
import re
import threading
import time
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import cast

from kombu.transport.redis import PRIORITY_STEPS, Channel
from redis import Redis, RedisError

log = logging.getLogger(__name__)

QUEUES = ("home", "chores", "plans", "research", "scans")
FIRST_TURN, TURN, LAST_TURN = 0, 3, 9
"""Priorities: Redis keeps a list for each of 0, 3, 6 and 9. The last is for work that nobody waits on."""
CHANGES = "trivet:changes"
"""A job's id is published here when it has something new to show."""
FIRST_ARGUMENT = re.compile(rb'"argsrepr": ?"[(\[]\'([0-9a-f]{24})\'')
PAGE = 500


class Leases:
    """The leases of the jobs that this process is working on."""

    def __init__(self, redis: Redis, seconds: float) -> None:
        self.redis = redis
        self.milliseconds = int(seconds * 1000)
        self.running: Counter[str] = Counter()
        self.lock = threading.Lock()
        threading.Thread(target=self._renew_for_ever, name="leases", daemon=True).start()

    @contextmanager
    def held(self, job_id: str) -> Iterator[None]:
        """The lease runs on for its full length after the block, which covers the hand-over to the next task."""
        with self.lock:
            self.running[job_id] += 1
        self._renew([job_id])
        try:
            yield
        finally:
            with self.lock:
                self.running -= Counter([job_id])

    def _renew(self, job_ids: list[str]) -> None:
        with suppress(RedisError), self.redis.pipeline(transaction=False) as pipe:
            for job_id in job_ids:
                pipe.set(f"lease:{job_id}", 1, px=self.milliseconds)
            pipe.execute()

    def _renew_for_ever(self) -> None:
        while True:
            time.sleep(self.milliseconds / 4000)
            with self.lock:
                job_ids = list(self.running)
            self._renew(job_ids)


def announce(redis: Redis, job_id: str) -> None:
    """Wake the pages that watch a job. They look again by themselves, so a lost announcement only delays them."""
    with suppress(RedisError):
        redis.publish(CHANGES, job_id)


def turn_behind(jobs: int) -> int:
    """The priority of a job whose person has that many earlier ones under way, so that a burst starves nobody else."""
    return min(jobs, LAST_TURN - TURN)


def queue_lists(queue: str) -> list[str]:
    return [f"{queue}{Channel.sep}{step}" if step else queue for step in PRIORITY_STEPS]


def queue_depths(redis: Redis) -> dict[str, int]:
    return {queue: sum(redis.llen(name) for name in queue_lists(queue)) for queue in QUEUES}


def _queued(redis: Redis) -> set[str]:
    job_ids: set[str] = set()
    for name in (name for queue in QUEUES for name in queue_lists(queue)):
        # Messages enter at the head and leave at the tail, so paging from the head can repeat one but never skip one.
        start = 0
        while page := cast(list[bytes], redis.lrange(name, start, start + PAGE - 1)):
            job_ids.update(found[1].decode() for message in page if (found := FIRST_ARGUMENT.search(message)))
            start += PAGE
    return job_ids


def _unleased(redis: Redis, job_ids: Collection[str]) -> list[str]:
    leases = cast(list[bytes | None], redis.mget([f"lease:{job_id}" for job_id in job_ids])) if job_ids else []
    return [job_id for job_id, lease in zip(job_ids, leases, strict=True) if lease is None]


def lost_jobs(redis: Redis, job_ids: Collection[str]) -> set[str]:
    """Those that no worker holds and no queue holds. Ask only about jobs sent at least a lease's length ago."""
    idle = _unleased(redis, job_ids)
    if not idle:
        return set()
    unqueued = set(idle) - _queued(redis)
    if unqueued:
        time.sleep(0.5)  # a message that just left its queue gets its lease in this time
    return set(_unleased(redis, unqueued))
