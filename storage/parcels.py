"""Files on their way between hosts. They pass through Redis by id, so that workers share no disk."""

from typing import TYPE_CHECKING, cast

from trivet.errors import TooLarge
from trivet.ids import new_id

if TYPE_CHECKING:
    from redis import Redis

MAX_BYTES = 32 * 1024 * 1024
KEPT_SECONDS = 3600


class ParcelGone(Exception):
    """It expired, or Redis lost it. Whoever holds the original sends it again."""


class Parcels:
    def __init__(self, redis: "Redis") -> None:
        self.redis = redis

    def put(self, content: bytes) -> str:
        if len(content) > MAX_BYTES:
            raise TooLarge(f"A file that passes between workers can be at most {MAX_BYTES // 2**20} MB.")
        parcel_id = new_id()
        self.redis.set(f"parcel:{parcel_id}", content, ex=KEPT_SECONDS)
        return parcel_id

    def get(self, parcel_id: str) -> bytes:
        content = self.redis.get(f"parcel:{parcel_id}")
        if content is None:
            raise ParcelGone(parcel_id)
        return cast(bytes, content)

    def drop(self, parcel_id: str) -> None:
        self.redis.delete(f"parcel:{parcel_id}")
