"""The owner's view of the machinery: parts, queues, the outbox, failed plans and search sources."""

from contextlib import suppress

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from redis import RedisError

from assistant.progress import retry_plan
from household.accounts import names_of
from scrapers.health import source_health
from tasks.health import live_workers, problems
from tasks.leases import queue_depths
from webapp.auth import owner_only
from webapp.context import services
from webapp.dispatching import dispatch_soon, outbox

bp = Blueprint("status", __name__, url_prefix="/status")

FAILURES_SHOWN = 50


@bp.get("")
@owner_only
def index() -> ResponseReturnValue:
    redis, failed = services().redis, outbox().failed(FAILURES_SHOWN)
    from_redis: dict[str, object] = {}
    with suppress(RedisError):
        from_redis = {"depths": queue_depths(redis), "workers": live_workers(redis), "sources": source_health(redis)}
    return render_template(
        "status/index.html",
        down=problems(services()),
        backlog=outbox().backlog(),
        failed=failed,
        names=names_of(services().db, [capture.prompt.person_id for capture in failed]),
        **from_redis,
    )


@bp.post("/plans/<plan_id>/retry")
@owner_only
def retry(plan_id: str) -> ResponseReturnValue:
    dispatch_soon(retry_plan(outbox(), plan_id))
    flash("The plan is on its way again.")
    return redirect(url_for(".index"), 303)
