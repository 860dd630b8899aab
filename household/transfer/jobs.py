"""Import jobs. The uploaded file waits in SQL, so it goes with its job and its owner in one transaction."""

import io
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO, Literal

import msgspec
from sqlalchemy import ColumnElement, delete, insert, select, update

from household.transfer.archive import MB, check_size
from household.transfer.saving import Outcome
from storage.database import Database
from storage.tables.imports import import_parts, imports
from trivet.errors import BadInput, Conflict, NotFound
from trivet.ids import new_id
from trivet.text import one_line

PART_BYTES = 4 * MB
MAX_UNFINISHED = 3
MAX_ATTEMPTS = 4
KEPT_DAYS = 30
ABANDONED_SECONDS = 3600
GAVE_UP = "This import was interrupted several times. What came in is kept: import the file again for the rest."


@dataclass(frozen=True)
class Job:
    id: str
    user_id: str
    name: str
    state: Literal["receiving", "working", "done", "failed"]
    attempt: int
    total: int | None
    """None until a worker takes it up, and 0 while that worker counts the recipes."""
    handled: int
    reason: str
    sent_at: float
    created_at: float


def _jobs(db: Database, *conditions: ColumnElement[bool]) -> list[Job]:
    columns = [column for column in imports.columns if column is not imports.c.report_json]
    with db.read() as sql:
        rows = sql.execute(select(*columns).where(*conditions).order_by(imports.c.created_at.desc()))
        return [Job(**row) for row in rows.mappings()]


def jobs_of(db: Database, user_id: str) -> list[Job]:
    return _jobs(db, imports.c.user_id == user_id, imports.c.state != "receiving")


def own_job(db: Database, user_id: str, job_id: str) -> Job:
    if found := _jobs(db, imports.c.id == job_id, imports.c.user_id == user_id):
        return found[0]
    raise NotFound("There is no such import.")


def working_on(db: Database, job_id: str, attempt: int) -> Job | None:
    return next(iter(_jobs(db, _current(job_id, attempt))), None)


def next_of(db: Database, user_id: str) -> Job | None:
    """The person's oldest unfinished job. Theirs run one at a time, which leaves a worker free for other people."""
    return next(reversed(_jobs(db, imports.c.user_id == user_id, imports.c.state == "working")), None)


def sent_before(db: Database, moment: float) -> list[Job]:
    return _jobs(db, imports.c.state == "working", imports.c.sent_at < moment)


def failed_since(db: Database, moment: float) -> list[Job]:
    """Everyone's, newest first."""
    return _jobs(db, imports.c.state == "failed", imports.c.sent_at >= moment)


def report_of(db: Database, job: Job) -> list[Outcome]:
    with db.read() as sql:
        report = sql.scalar(select(imports.c.report_json).where(imports.c.id == job.id))
    return msgspec.json.decode(report or "[]", type=list[Outcome])


def _current(job_id: str, attempt: int) -> ColumnElement[bool]:
    return (imports.c.id == job_id) & (imports.c.attempt == attempt) & (imports.c.state == "working")


def create(db: Database, user_id: str, name: str, file: IO[bytes]) -> Job:
    check_size(size := file.seek(0, io.SEEK_END))
    if not size:
        raise BadInput("That file is empty.")
    if sum(job.state == "working" for job in jobs_of(db, user_id)) >= MAX_UNFINISHED:
        raise Conflict(f"You have {MAX_UNFINISHED} imports under way. Wait for one to finish.")
    job = Job(new_id(), user_id, one_line(name)[-200:], "receiving", 1, None, 0, "", time.time(), time.time())
    with db.write() as sql:
        sql.execute(insert(imports).values(**vars(job), report_json=""))
    file.seek(0)
    # A transaction for each part, so that a large file does not hold up everyone's writes.
    for number, part in enumerate(iter(lambda: file.read(PART_BYTES), b"")):
        with db.write() as sql:
            sql.execute(insert(import_parts).values(import_id=job.id, number=number, data=part))
    with db.write() as sql:
        sql.execute(update(imports).where(imports.c.id == job.id).values(state="working", sent_at=time.time()))
    return own_job(db, user_id, job.id)


def copy_upload(db: Database, job: Job, file: IO[bytes]) -> None:
    parts = select(import_parts.c.data).where(import_parts.c.import_id == job.id).order_by(import_parts.c.number)
    with db.read() as sql:
        file.writelines(sql.scalars(parts.execution_options(yield_per=1)))


def advance(db: Database, job: Job, handled: int, total: int) -> bool:
    """False once the job has been stopped, or handed to another worker."""
    with db.write() as sql:
        change = update(imports).where(_current(job.id, job.attempt)).values(handled=handled, total=total)
        return bool(sql.execute(change).rowcount)


def finish(db: Database, job: Job, report: Sequence[Outcome], reason: str = "") -> None:
    """With a reason it has failed. Either way the uploaded file is deleted."""
    report_json, state = msgspec.json.encode(report).decode(), "failed" if reason else "done"
    change = update(imports).where(_current(job.id, job.attempt))
    with db.write() as sql:
        if sql.execute(
            change.values(state=state, reason=reason, handled=len(report), report_json=report_json)
        ).rowcount:
            sql.execute(delete(import_parts).where(import_parts.c.import_id == job.id))


def reclaim(db: Database, job: Job) -> Job | None:
    """A lost job, ready to be sent again. One that was only never sent spends no attempt."""
    attempt = job.attempt + (job.total is not None)
    if attempt > MAX_ATTEMPTS:
        finish(db, job, [], GAVE_UP)
        return None
    with db.write() as sql:
        change = update(imports).where(_current(job.id, job.attempt))
        sql.execute(change.values(attempt=attempt, sent_at=time.time(), total=None, handled=0))
    return working_on(db, job.id, attempt)


def remove(db: Database, job: Job) -> None:
    with db.write() as sql:
        sql.execute(delete(imports).where(imports.c.id == job.id))


def forget_old(db: Database, now: float) -> None:
    abandoned = (imports.c.state == "receiving") & (imports.c.created_at < now - ABANDONED_SECONDS)
    with db.write() as sql:
        sql.execute(delete(imports).where(abandoned | (imports.c.created_at < now - KEPT_DAYS * 86_400)))
