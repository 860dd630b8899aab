"""Request limits, counted in Redis so that all web processes share them, and in memory while Redis is away."""

import math
import time

from flask import Flask, current_app
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from redis import RedisError

from trivet.errors import RateLimited
from trivet.services import Services
from webapp.context import current_user, services

SHUN_SECONDS = 10


class Limits:
    def __init__(self, clients: Services) -> None:
        self.local = FixedWindowRateLimiter(MemoryStorage())
        self.shared = self.local
        if clients.settings.redis_url:
            self.shared = FixedWindowRateLimiter(
                RedisStorage("redis://", connection_pool=clients.redis.connection_pool)
            )
        self.shunned_until = 0.0

    def spend(self, rate: str, *key: str) -> int:
        """Count one request. Gives 0 when it is allowed, else the seconds to wait."""
        if time.monotonic() >= self.shunned_until:
            try:
                return _wait(self.shared, parse(rate), key)
            except RedisError:
                self.shunned_until = time.monotonic() + SHUN_SECONDS
        return _wait(self.local, parse(rate), key)


def _wait(limiter: RateLimiter, item: RateLimitItem, key: tuple[str, ...]) -> int:
    if limiter.hit(item, *key):
        return 0
    return max(1, math.ceil(limiter.get_window_stats(item, *key).reset_time - time.time()))


def throttle(what: str, rate: str, *key: str) -> None:
    """A limit that no setting turns off, such as that on logins. Raises RateLimited."""
    limits: Limits = current_app.extensions["limits"]
    if seconds := limits.spend(rate, what, *key):
        raise RateLimited(f"Too many {what}: the limit is {rate}. Try again in {seconds} s.", seconds)


def per_person(what: str, rate: str) -> None:
    """`per_person("scans", "30 per hour")`. TRIVET_RATE_LIMITS=off lifts it."""
    if services().settings.rate_limits:
        throttle(what, rate, current_user().id)


def install(app: Flask, clients: Services) -> None:
    app.extensions["limits"] = Limits(clients)
