"""Import jobs: running them, asking for their pictures, and picking up the lost ones."""

import logging
import time
from collections.abc import Iterable
from contextlib import suppress

from household.transfer import jobs
from household.transfer.jobs import Job
from household.transfer.saving import Outcome
from tasks.app import OUTAGES, app, every, job_step, send, services, sweep_seconds
from tasks.leases import LAST_TURN, announce, lost_jobs
from tasks.pictures import fetch_picture
from trivet.errors import Unavailable

log = logging.getLogger(__name__)

PICTURE_GAP_SECONDS = 0.5
LONGEST_PICTURE_WAIT_SECONDS = 1800


class PictureRequests:
    """Spaces out an import's picture fetches, so that they leave research workers free for plans."""

    def __init__(self) -> None:
        self.sent = 0

    def send_for(self, outcomes: Iterable[Outcome]) -> None:
        with suppress(Unavailable):  # A recipe is whole without its picture.
            for outcome in (outcome for outcome in outcomes if outcome.wants_picture):
                wait = self.sent * PICTURE_GAP_SECONDS % LONGEST_PICTURE_WAIT_SECONDS
                send(fetch_picture.si(outcome.recipe_id).set(countdown=wait, priority=LAST_TURN))
                self.sent += 1


def dispatch(job: Job) -> None:
    """Call it after the commit. If Redis is away, the sweeper sends the job later."""
    with suppress(Unavailable):
        send(run_import.si(job.id, job.attempt))


@app.task(runs_on="chores")
@job_step("import")
def run_import(job_id: str, attempt: int) -> None:
    from household.transfer.running import run_job

    clients, pictures = services(), PictureRequests()

    def tell(outcomes: list[Outcome]) -> None:
        pictures.send_for(outcomes)
        announce(clients.redis, job_id)

    job = jobs.working_on(clients.db, job_id, attempt)
    first = job and jobs.next_of(clients.db, job.user_id)
    if not job or not first or first.id != job.id:
        return  # The job before it sends it again, and so does the sweeper.
    try:
        run_job(clients.db, clients.graph, clients.pictures, job, tell)
    except OUTAGES as error:
        log.warning("The import waits for a server: %s", error)
        return
    except Exception:
        log.exception("The import failed")
        jobs.finish(clients.db, job, [], "Trivet failed while importing this file. The log has the details.")
    if (following := jobs.next_of(clients.db, job.user_id)) and following.total is None and following.id != job.id:
        dispatch(following)


@app.task(runs_on="home", send_events=False)
def sweep_imports() -> None:
    clients = services()
    try:
        overdue = {job.id: job for job in jobs.sent_before(clients.db, time.time() - clients.settings.lease_seconds)}
        for job_id in lost_jobs(clients.redis, overdue):
            clients.graph.ping()  # Waiting for the graph spends no attempts.
            if again := jobs.reclaim(clients.db, overdue[job_id]):
                dispatch(again)
            announce(clients.redis, job_id)
    except OUTAGES as error:
        log.warning("The import sweeper waits for a server: %s", error)


@app.task(runs_on="home")
def forget_old_imports() -> None:
    jobs.forget_old(services().db, time.time())


every(sweep_seconds(), sweep_imports)
every(3600, forget_old_imports)
