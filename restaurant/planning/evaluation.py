"""The whole pipeline as one pure function, in the rules' own words."""

from dataclasses import replace

from restaurant.planning.aggregator import aggregate
from restaurant.planning.complaints import complaint_block
from restaurant.planning.critic import review
from restaurant.planning.demand import forecast_block
from restaurant.planning.inventory import inventory_block
from restaurant.planning.menu import menu_block
from restaurant.planning.plan import Critique, Plan
from restaurant.planning.reservation import reservation_block
from restaurant.planning.snapshot import Changes, Snapshot
from trivet.errors import BadInput


def draft(snapshot: Snapshot) -> Plan:
    """The plan as the critic first sees it. Raises BadInput if the gate stops it."""
    forecast = forecast_block(snapshot)
    if forecast.status == "stopped":
        raise BadInput(forecast.summary or "This run has no forecast.")
    reservation, menu = reservation_block(snapshot, forecast), menu_block(snapshot, forecast)
    return aggregate(Plan(forecast, reservation, complaint_block(snapshot), menu, inventory_block(snapshot, forecast)))


def evaluate(snapshot: Snapshot, changes: Changes | None = None) -> tuple[Plan, Critique]:
    snapshot = replace(snapshot, changes=changes) if changes else snapshot
    return review(draft(snapshot), snapshot)
