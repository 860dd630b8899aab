"""Stored runs. Whatever serves a person names the organisation; the tasks' functions, at the end, go by id."""

import time
from collections.abc import Callable
from dataclasses import astuple, replace

import msgspec
from sqlalchemy import ColumnElement, delete, func, select, update

from restaurant.planning.run import UNFINISHED, Run
from restaurant.planning.scenarios import RunRequest
from restaurant.planning.snapshot import Snapshot
from storage.database import Database, upsert
from storage.tables.service_runs import service_runs
from trivet.errors import BadInput, NotFound
from trivet.ids import new_id

MAX_ATTEMPTS = 3
MAX_TYPED = 60
SIMULATION_SECONDS = 3600
runs = service_runs.c


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _found(db: Database, *where: ColumnElement[bool], limit: int | None = None, offset: int = 0) -> list[Run]:
    query = select(runs.body).where(*where).order_by(runs.created_at.desc(), runs.id).limit(limit).offset(offset)
    with db.read() as sql:
        return [msgspec.json.decode(body, type=Run) for body in sql.scalars(query)]


def add(db: Database, org_id: str, request: RunRequest, run_id: str = "") -> Run | None:
    """None if there is a run with that id already."""
    if any(len(str(field)) > MAX_TYPED for field in astuple(request)):
        raise BadInput(f"A scenario, date or time has at most {MAX_TYPED} characters.")
    run = Run(run_id or new_id(), org_id, request, time.time())
    row = {"id": run.id, "org_id": org_id, "status": run.status, "simulation": request.simulation, "body": _json(run)}
    with db.write() as sql:
        insert = upsert(sql, service_runs).values(**row, created_at=run.created_at, sent_at=run.created_at)
        return run if sql.scalar(insert.on_conflict_do_nothing().returning(runs.id)) else None


def get(db: Database, org_id: str, run_id: str) -> Run:
    for run in _found(db, runs.org_id == org_id, runs.id == run_id):
        return run
    raise NotFound("There is no such run.")


def recent(db: Database, org_id: str, limit: int, offset: int = 0) -> list[Run]:
    """The history: newest first, of every status, without simulations."""
    return _found(db, runs.org_id == org_id, ~runs.simulation, limit=limit, offset=offset)


def count_unfinished(db: Database, org_id: str) -> int:
    with db.read() as sql:
        return sql.scalar(select(func.count()).where(runs.org_id == org_id, runs.status.in_(UNFINISHED))) or 0


def snapshot_of(db: Database, org_id: str, run_id: str) -> Snapshot:
    with db.read() as sql:
        stored = sql.scalar(select(runs.snapshot).where(runs.org_id == org_id, runs.id == run_id))
    if not stored:
        raise NotFound("There is no such run, or it stopped before it had read the records.")
    return msgspec.json.decode(stored, type=Snapshot)


def remove(db: Database, org_id: str, run_id: str) -> None:
    with db.write() as sql:
        if not sql.execute(delete(service_runs).where(runs.org_id == org_id, runs.id == run_id)).rowcount:
            raise NotFound("There is no such run.")


def change(
    db: Database, run_id: str, attempt: int, edit: Callable[[Run], Run], snapshot: Snapshot | None = None
) -> Run | None:
    """Under a lock, since four nodes write at once. None if the run is gone, over or on another attempt."""
    with db.write() as sql:
        body = sql.scalar(select(runs.body).where(runs.id == run_id).with_for_update())
        run = msgspec.json.decode(body, type=Run) if body else None
        if run is None or run.done or run.attempt != attempt:
            return None
        run = edit(run)
        values = {"body": _json(run), "status": run.status, "sent_at": time.time()}
        if snapshot:
            values["snapshot"] = _json(snapshot)
        sql.execute(update(service_runs).where(runs.id == run_id).values(values))
        return run


def quiet_since(db: Database, moment: float) -> list[Run]:
    return _found(db, runs.status.in_(UNFINISHED), runs.sent_at < moment)


def reclaim(db: Database, lost: Run) -> Run | None:
    """The run afresh, to be sent again. One that no worker ever began uses up no attempt."""

    def afresh(run: Run) -> Run:
        if run.status == "queued":
            return run
        if run.attempt < MAX_ATTEMPTS:
            return Run(run.id, run.org_id, run.request, run.created_at, attempt=run.attempt + 1)
        error = f"The run was lost {MAX_ATTEMPTS} times, with the worker that held it. The log may say why."
        ends = {"running": "failed", "waiting": "skipped"}
        trace = tuple(replace(step, status=ends.get(step.status, step.status)) for step in run.trace)  # type: ignore[arg-type]
        return replace(run, status="failed", error=error, summary=error, trace=trace)

    run = change(db, lost.id, lost.attempt, afresh)
    return run if run and not run.done else None


def forget_simulations(db: Database, now: float) -> None:
    with db.write() as sql:
        sql.execute(delete(service_runs).where(runs.simulation, runs.created_at < now - SIMULATION_SECONDS))
