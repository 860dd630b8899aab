"""The critic's five scores. Each starts at 1, and every mark taken off says how to win it back."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, fields

from restaurant.feedback.topics import SAFETY
from restaurant.planning.complaints import pressing
from restaurant.planning.costs import cost_analysis
from restaurant.planning.inventory import RECOUNT_AFTER_DAYS
from restaurant.planning.phrases import listed, plural
from restaurant.planning.plan import Breach, Check, Dimensions, Objection, Plan
from restaurant.planning.snapshot import Snapshot
from restaurant.planning.soundness import count_age, has_own_wages

WEIGHTS = Dimensions(safety=0.25, feasibility=0.25, evidence=0.2, actionability=0.2, clarity=0.1)
BREACH = 0.5
CLOSE_ENOUGH = 0.05
USUAL_LABOUR = 0.35
OBJECTION = 0.15
BREACHED: dict[Check, str] = {
    "capacity": "safety",
    "bookings": "safety",
    "price": "safety",
    "staffing": "feasibility",
    "stock": "feasibility",
    "restock": "feasibility",
    "traceable": "evidence",
    "complete": "evidence",
    "allergies": "safety",
    "labour": "feasibility",
    "lost_sales": "feasibility",
    "waste": "feasibility",
    "stale": "evidence",
    "contradiction": "actionability",
}
SHORT_LIST, FEW_URGENT, SHORT_ACTION = 12, 5, 25


@dataclass(frozen=True, slots=True)
class Mark:
    dimension: str
    off: float
    advice: str

    @property
    def weight(self) -> float:
        return self.off * float(getattr(WEIGHTS, self.dimension))


def marks_against(
    plan: Plan, snapshot: Snapshot, breaches: Sequence[Breach], objections: Sequence[Objection] = ()
) -> list[Mark]:
    """The costliest first."""
    marks = [Mark(BREACHED[breach.check], BREACH, breach.message) for breach in breaches]
    marks += [
        Mark("actionability", OBJECTION, f"Look again at “{one.action.text}”") for one in objections if not one.upheld
    ]
    for judge in (_safety, _feasibility, _evidence, _actionability, _clarity):
        marks += [Mark(judge.__name__[1:], off, advice) for off, advice in judge(plan, snapshot) if off > 0]
    return sorted(marks, key=lambda mark: -mark.weight)


def dimensions_from(marks: Sequence[Mark]) -> Dimensions:
    lost = (sum(mark.off for mark in marks if mark.dimension == field.name) for field in fields(Dimensions))
    return Dimensions(*(round(max(0.0, 1 - off), 2) for off in lost))


def composite(dimensions: Dimensions) -> float:
    return round(float(sum(a * b for a, b in zip(astuple(dimensions), astuple(WEIGHTS), strict=True))), 2)


Findings = Iterator[tuple[float, str]]


def _safety(plan: Plan, snapshot: Snapshot) -> Findings:
    discarded = {action.subject for action in plan.doing("discard")}
    if expired := [line.name for line in plan.inventory.expired]:
        off = min(0.2, 0.05 * len(expired)) if discarded.issuperset(expired) else 0.6
        yield off, f"Clear out stock that is past its date: {listed(expired).lower()}."
    if any(theme.topic == SAFETY for theme in plan.complaint.themes):
        briefed = any(action.subject == SAFETY for action in plan.doing("brief"))
        yield 0.1 if briefed else 0.6, "Follow up the recent food safety complaint."
    if not snapshot.stock:
        yield 0.15, "Import the stock, so that shortages can be checked."
    elif not any(item.use_by for item in snapshot.stock):
        yield 0.1, "Record use-by dates with the stock, so that spoilage can be checked."
    if any(one.unchecked or one.unread for one in plan.reservation.allergies):
        yield 0.1, "Link every dish to a recipe that can be read, so that the booked allergies can be checked."
    if any(one.pre_ordered for one in plan.reservation.allergies):
        yield 0.1, "Ring the party whose pre-order may not suit its own allergy."
    crowding = (plan.reservation.occupancy or 0) - snapshot.profile.busy_occupancy
    yield min(0.2, crowding / 2), "Spread bookings away from the peak: the room is at its limit."


def _about_shortages(short: Sequence[str], plan: Plan) -> str:
    """Ask for before service only what the plan itself gets by then."""
    coming = {order.name for order in plan.inventory.restock if order.for_service}
    if wanted := [name for name in short if name in coming]:
        return f"Get {listed(wanted).lower()} in before service."
    return f"Keep more in stock another time: this service is short of {listed(short).lower()}."


def _feasibility(plan: Plan, snapshot: Snapshot) -> Findings:
    forecast = plan.forecast
    lost = forecast.covers - plan.served
    yield 2 * lost / max(1, forecast.covers), f"Find staff or seats for the {plural(lost, forecast.noun)} turned away."
    costs = cost_analysis(plan, snapshot)
    if share := costs.labour_share:
        off = min(0.3 if has_own_wages(snapshot) else 0.05, (share - USUAL_LABOUR) / 2)
        yield off, f"Wages come to {share:.0%} of sales. Check the hours, and the staff and wages in Settings."
    if costs.waste and costs.sales:
        waste = snapshot.profile.money(costs.waste)
        yield min(0.5, costs.waste / costs.sales / 2), f"Look into the waste: {waste} of stock may pass its date."
    short = [line.name for line in plan.inventory.shortages if line.stops] or [dish.name for dish in plan.menu.avoid]
    yield min(0.12, 0.04 * len(short)) + costs.unmade_share, _about_shortages(short, plan)
    for crew in plan.reservation.crew:
        if crew.needed_at_high > crew.available:
            yield 0.08, f"Line up more {crew.role.lower()}: a busy service takes {crew.needed_at_high}."
        idle = plan.on_duty(crew.role) - crew.needed_at_high
        yield min(0.3, 0.05 * idle), f"Roster fewer {crew.role.lower()}: a busy service takes {crew.needed_at_high}."


def _empty_blocks(plan: Plan) -> Findings:
    remedies = (
        (plan.inventory, 0.15, "Import the stock, so that shortages can be checked."),
        (plan.menu, 0.12, "Import sales with item names, to plan the menu and the prep."),
        (plan.complaint, 0.08, "Import guest feedback, to brief the team on it."),
    )
    return ((off, advice) for block, off, advice in remedies if block.status == "no_data")


def _evidence(plan: Plan, snapshot: Snapshot) -> Findings:
    forecast = plan.forecast
    if forecast.error is None:
        yield 0.3, "Add more history: there is too little to test the forecast on."
    else:
        advice = f"Record every booking and day's sales: the forecast is typically {forecast.error:.0%} off."
        yield (forecast.error - CLOSE_ENOUGH) * 0.7, advice
    yield from _empty_blocks(plan)
    yield min(0.3, 0.02 * (count_age(plan, snapshot) - RECOUNT_AFTER_DAYS)), "Count the stock again: the count is old."
    behind = (snapshot.planned_on - forecast.past[-1].day).days if forecast.past else 0
    yield (
        min(0.3, 0.015 * (behind - RECOUNT_AFTER_DAYS)),
        f"Import the latest sales: the history is {behind} days behind.",
    )
    gaps = (
        (not any(item.linked for item in snapshot.menu), 0.08, "Link dishes to recipes, to get ingredient needs."),
        (plan.menu.top and not any(dish.price for dish in plan.menu.top), 0.1, "Import the menu, for its prices."),
        (not forecast.hours, 0.08, "Import sales with times, to find the peak hour."),
        (forecast.noun == "covers" and not snapshot.profile.seats, 0.08, "Give the number of seats in Settings."),
    )
    yield from ((off, advice) for is_gap, off, advice in gaps if is_gap)


def _actionability(plan: Plan, snapshot: Snapshot) -> Findings:
    if not plan.actions:
        yield 0.6, "The plan asks nothing of anyone: check that the service's hours are ones in which you trade."
        return
    vague = [one for one in plan.actions if not (one.subject or one.about or one.at or any(map(str.isdigit, one.text)))]
    yield 0.4 * len(vague) / len(plan.actions), "Give the general actions an amount or a time at the briefing."
    yield from ((0.1, advice) for _, advice in _empty_blocks(plan))
    briefed = {action.subject for action in plan.doing("brief")}
    for theme in pressing(plan.complaint.themes):
        if theme.topic not in briefed:
            yield 0.04, f"Make time to deal with complaints about {theme.topic}."
        elif not theme.procedures:
            yield 0.04, f"Write a procedure for {theme.topic}, if you have none: Trivet matched none."


def _clarity(plan: Plan, snapshot: Snapshot) -> Findings:
    count = max(1, len(plan.actions))
    urgent = sum(action.priority == "high" for action in plan.actions)
    yield min(0.25, 0.015 * (count - SHORT_LIST)), "Share the actions out: the list is long for one briefing."
    yield min(0.2, 0.03 * (urgent - FEW_URGENT)), "Deal with some urgent actions early: too many compete."
    yield 0.6 * sum(not action.why for action in plan.actions) / count, "Give each action its reason."
    wordy = sum(len(action.text.split()) > SHORT_ACTION for action in plan.actions)
    yield 0.4 * wordy / count, "Shorten the longest actions."
