"""A service run as a canvas: ops_manager -> demand_forecast -> a chord of four -> aggregator -> critic -> assembler.

No node retries by itself. A run whose worker or message is lost is sent again, whole, under a new attempt number.
"""

import logging
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from celery import chain, chord, current_task
from celery.exceptions import Ignore

from restaurant.planning import store
from restaurant.planning.run import NODES, SPECIALISTS, Run
from restaurant.planning.scenarios import RunRequest
from storage.database import Database
from tasks.app import OUTAGES, app, every, job_step, send, services, sweep_seconds
from tasks.leases import announce, lost_jobs
from trivet.errors import Unavailable

if TYPE_CHECKING:
    from celery import Task
    from celery.canvas import Signature

log = logging.getLogger(__name__)


def _run_node(node: str, run_id: str, attempt: int) -> None:
    from restaurant.planning.pipeline import Tools, ends_early, run_node

    clients = services()
    tools = Tools(clients.db, clients.settings, clients.models)
    step = run_node(tools, run_id, attempt, node, lambda: announce(clients.redis, run_id))
    if step is None:
        raise Ignore
    if ends_early(step):
        current_task.request.chain = None
        TASKS["final_assembler"].delay(run_id, attempt)


def _task(node: str) -> "Task[[str, int], None]":
    def work(run_id: str, attempt: int) -> None:
        _run_node(node, run_id, attempt)

    work.__name__ = node
    # The result backend counts the chord, so its four members must store a result.
    register = app.task(name=f"{__name__}.{node}", runs_on="chores", ignore_result=node not in SPECIALISTS)
    return register(job_step("run")(work))


TASKS = {node: _task(node) for node in NODES}


def canvas(run: Run) -> "Signature[Any]":
    steps = {node: task.si(run.id, run.attempt) for node, task in TASKS.items()}
    ending = chain(steps["aggregator"], steps["critic"], steps["final_assembler"])
    return chain(steps["ops_manager"], steps["demand_forecast"], chord([steps[node] for node in SPECIALISTS], ending))


def _dispatch(run: Run) -> None:
    with suppress(Unavailable):  # The sweeper sends it once Redis is back.
        send(canvas(run))


def start_run(db: Database, org_id: str, request: RunRequest, run_id: str = "") -> Run:
    """Given the id of a run that exists, it starts nothing and gives that run."""
    run = store.add(db, org_id, request, run_id)
    if run is None:
        return store.get(db, org_id, run_id)
    _dispatch(run)
    return run


@app.task(runs_on="home", send_events=False)
def sweep_runs() -> None:
    clients = services()
    try:
        quiet = {run.id: run for run in store.quiet_since(clients.db, time.time() - clients.settings.lease_seconds)}
        for run_id in lost_jobs(clients.redis, quiet):
            if again := store.reclaim(clients.db, quiet[run_id]):
                _dispatch(again)
            announce(clients.redis, run_id)
    except OUTAGES as error:
        log.warning("The sweeper of service runs waits for a server: %s", error)


@app.task(runs_on="home")
def forget_simulations() -> None:
    store.forget_simulations(services().db, time.time())


every(sweep_seconds(), sweep_runs)
every(600, forget_simulations)
