"""The plan that a request names, if the person may have it."""

import math

from flask import request

from assistant import progress
from household.access import visible_plan
from kitchen.plan import Plan
from trivet.errors import BadInput, NotFound
from webapp.context import current_user, services
from webapp.dispatching import outbox


def my_plan(plan_id: str) -> Plan:
    return progress.own_plan(services().graph, outbox(), current_user().id, plan_id)


def readable_plan(plan_id: str) -> Plan:
    """Their own, or one that a friend shared."""
    try:
        return my_plan(plan_id)
    except NotFound:
        return visible_plan(services().graph, current_user().id, plan_id)


def older_than() -> float | None:
    if "before" not in request.args:
        return None
    before = request.args.get("before", math.nan, type=float)
    if not math.isfinite(before):
        raise BadInput("`before` must be the `created_at` of a plan.")
    return before
