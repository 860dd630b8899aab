"""How often each step ran and for how long, added up in Redis across all workers."""

from collections import defaultdict
from contextlib import suppress
from typing import cast

from redis import Redis, RedisError

TALLIES = "trivet:tallies"


def tally(redis: Redis, step: str, seconds: float, failed: bool) -> None:
    with suppress(RedisError), redis.pipeline(transaction=False) as pipe:
        pipe.hincrby(TALLIES, f"{step} runs")
        pipe.hincrbyfloat(TALLIES, f"{step} seconds", seconds)
        if failed:
            pipe.hincrby(TALLIES, f"{step} failures")
        pipe.execute()


def read_tallies(redis: Redis) -> dict[str, dict[str, float]]:
    """For each of `runs`, `seconds` and `failures`, the total of each step."""
    totals: dict[str, dict[str, float]] = defaultdict(dict)
    for field, total in cast(dict[bytes, bytes], redis.hgetall(TALLIES)).items():
        step, measure = field.decode().split()
        totals[measure][step] = float(total)
    return totals
