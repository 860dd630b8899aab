"""Keeping one slow queue from taking every place in a worker's pool.

Celery has no limit per queue, so the worker stops listening to a queue for as long as that queue has its share.
"""

from collections.abc import Callable, Mapping
from typing import Any

from celery import Celery, bootsteps, signals
from celery.worker import state

LOOK_SECONDS = 0.2


def keep_to_lanes(app: Celery, limits: Mapping[str, int], is_open: Callable[[str], bool]) -> None:
    """Have the app's worker hold at most `limits[queue]` of a queue's tasks, and none while it is not open."""

    def steer(sender: Any, request: Any = None, **_: object) -> None:
        # `request` has just arrived, and is not yet counted as reserved.
        held = [*list(state.reserved_requests), *([request] if request else [])]
        for queue, limit in limits.items():
            wanted = is_open(queue) and sum(task.delivery_info.get("routing_key") == queue for task in held) < limit
            if not wanted:
                sender.task_consumer.cancel_by_queue(queue)
            elif not sender.task_consumer.consuming_from(queue):
                sender.task_consumer.add_queue(app.amqp.queues[queue])
                sender.task_consumer.consume()

    class Lanes(bootsteps.StartStopStep):
        """A consumer's step starts again each time the worker reconnects to Redis."""

        requires = ("celery.worker.consumer.tasks:Tasks",)
        looking: Any = None

        def start(self, consumer: Any) -> None:
            for queue in limits:
                if not is_open(queue):
                    consumer.task_consumer.cancel_by_queue(queue)
            self.looking = consumer.timer.call_repeatedly(LOOK_SECONDS, steer, (consumer,))

        def stop(self, _consumer: Any) -> None:
            if self.looking:
                self.looking.cancel()

        shutdown = stop

    app.steps["consumer"].add(Lanes)
    signals.task_received.connect(steer, weak=False)
