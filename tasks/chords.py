"""The result backend. Trivet uses it only to count a chord's tasks: nothing ever waits for a result."""

from typing import Any

from celery.backends.redis import RedisBackend


class ChordCounter(RedisBackend):
    """Celery subscribes the sender to each task of a chord and, in a worker, never unsubscribes, which leaks."""

    def add_pending_result(self, result: Any, weak: bool = False, start_drainer: bool = True) -> Any:
        return result

    def on_task_call(self, producer: Any, task_id: str) -> None:
        pass
