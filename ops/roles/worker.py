"""A Celery worker, and the scheduler. Import this only once the environment holds the servers' settings."""

import gc
import logging
import math
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import psutil
from celery import beat, signals

from ops.programs import cached_path, find_program
from ops.roles.lanes import keep_to_lanes
from ops.roles.launch import child_environ, trivet_command
from ops.roles.queues import SLOW_QUEUES
from tasks.app import app
from tasks.celery_internals import growing_pool
from tasks.leases import BULK, SHEETS
from trivet.settings import Settings

SLOW_TASKS = 2
"""How many tasks of one slow queue a worker runs at once, unless it is told its concurrency."""
QUICK_SHARE = 1 / 6
"""Of a pool that also does research, the part that is kept for the quick steps of plans."""
CHILD_GROWTH_BYTES = 55_000_000
"""A pool process that has outgrown its worker by this much is replaced after its task, which gives the memory back."""


def run_worker(
    settings: Settings,
    name: str,
    queues: Sequence[str],
    concurrency: int | None,
    ready_file: Path | None,
    with_scheduler: bool,
) -> int:
    """Gives the exit status."""
    logging.captureWarnings(True)
    _schedule_as_batch_work()
    load_tasks()
    is_slow = SLOW_QUEUES.issuperset(queues)
    # macOS has no safe fork, and Celery's pool does not work without one.
    forks = is_slow and sys.platform != "darwin"
    places = concurrency or _usual_places(queues)
    limits = _limits(queues, places)
    if limits:
        keep_to_lanes(app, limits, _tesseract_gate(settings, queues))

    def on_ready(**_: object) -> None:
        if ready_file:
            ready_file.touch()
        if with_scheduler:
            service = beat.Service(app, scheduler_cls=beat.Scheduler)
            threading.Thread(target=service.start, name="scheduler", daemon=True).start()

    signals.worker_ready.connect(on_ready, weak=False)
    worker = app.Worker(
        hostname=name if "@" in name else f"{name}@{socket.gethostname()}",
        queues=list(queues),
        pool_cls="prefork" if forks else "threads",
        concurrency=places,
        max_memory_per_child=(psutil.Process().memory_info().rss + CHILD_GROWTH_BYTES) // 1024 if forks else None,
        task_events=True,
        without_gossip=True,
        without_mingle=True,
        quiet=True,
        **(growing_pool(app, places) if forks and not concurrency else {}),
    )
    # The collector would otherwise write to every object, and so copy the pages that the pool shares.
    gc.freeze()
    worker.start()
    return int(worker.exitcode or 0)


def _schedule_as_batch_work() -> None:
    """Tell Linux not to let a thread that wakes displace the one that runs. Threads started later inherit it.

    A woken thread could only wait for Python's lock, which the displaced one holds. The share of CPU is unchanged.
    """
    if sys.platform == "linux":
        with suppress(OSError):  # A sandbox may forbid it.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _usual_places(queues: Sequence[str]) -> int:
    if not SLOW_QUEUES.issuperset(queues):
        # A plan's three scrapes each hold a thread for the whole hunt, nearly all of it spent waiting.
        return 96 if "research" in queues else 16
    return SLOW_TASKS + 2 * ("chores" in queues)


def _limits(queues: Sequence[str], places: int) -> dict[tuple[str, ...], int]:
    """Give the most tasks that each group of queues may hold. Long work always leaves a place for a service run."""
    is_slow, all_but_one = SLOW_QUEUES.issuperset(queues), max(1, places - 1)
    share = places if len(queues) == 1 else all_but_one if is_slow else min(all_but_one, SLOW_TASKS)
    limits: dict[tuple[str, ...], int] = {}
    if "scans" in queues:
        limits[("scans",)] = max(min(share, SLOW_TASKS), share - 1) if "chores" in queues else share
    if "chores" in queues:
        # A large table takes hundreds of megabytes while it is read.
        limits[(SHEETS,)] = 1
        limits[(BULK,)] = max(1, places // 2) if is_slow else min(all_but_one, SLOW_TASKS)
        limits[(BULK, SHEETS, *["scans"] * ("scans" in queues))] = all_but_one
        limits[("chores",)] = limits[(BULK,)] if len(queues) > 1 else places
    if "research" in queues and {"home", "plans"}.intersection(queues):
        limits[("research",)] = max(1, places - math.ceil(places * QUICK_SHARE))
    return limits


def run_scheduler() -> None:
    load_tasks()
    # In memory, so that there is no file to damage: every entry is a plain interval.
    app.Beat(scheduler="tasks.health:PulsingScheduler", quiet=True).run()


def load_tasks() -> None:
    """Before Celery does, since it would look in the working folder first."""
    for module in import_module("celeryconfig").imports:
        import_module(module)


def _tesseract_gate(settings: Settings, queues: Sequence[str]) -> Callable[[str], bool]:
    """Install Tesseract in the background if scans need it. Scans wait in their queue meanwhile; nothing else does."""
    if "scans" not in queues:
        return lambda _: True
    os.environ["PATH"] = f"{os.environ.get('PATH', os.defpath)}{os.pathsep}{cached_path(settings, 'tesseract').parent}"
    if find_program(settings, "tesseract"):
        return lambda _: True
    installer = subprocess.Popen(trivet_command("install", "tesseract"), env=child_environ(settings))
    return lambda queue: queue != "scans" or installer.poll() is not None
