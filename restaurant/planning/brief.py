"""What the kitchen needs from a run: the covers, and what to prep, take off, order and watch."""

from dataclasses import dataclass

from restaurant.planning.actions import Kind
from restaurant.planning.blocks import Allergy, BasePrep, Dish, ForecastBlock, Order, PurchaseOrder, ReservationBlock
from restaurant.planning.complaints import INCOMPLETE, for_the_brief
from restaurant.planning.inventory import purchase_orders
from restaurant.planning.menu import COMES_EARLIER, NOT_PREPPED
from restaurant.planning.plan import Critique, Plan
from restaurant.planning.run import Run
from restaurant.planning.scenarios import Service
from trivet.errors import Conflict

FOR_THE_KITCHEN: tuple[Kind, ...] = ("discard", "cap", "ease", "use_up", "count", "brief", "pace")
"""Kinds of action, most telling first. The others have a list of their own, or are for the front of house."""
SOLD_OUT = "Too little stock, so take no new orders."
NOT_APPROVED = {
    "revision": "Not approved: the critic asks for this plan to be revised.",
    "rejected": "Not approved: the critic rejected this plan.",
}


@dataclass(frozen=True, slots=True)
class Brief:
    service: Service
    plan: Plan
    critic: Critique
    watch_outs: tuple[str, ...]
    """Most pressing first."""

    @property
    def forecast(self) -> ForecastBlock:
        return self.plan.forecast

    @property
    def room(self) -> ReservationBlock:
        return self.plan.reservation

    @property
    def prep(self) -> tuple[Dish, ...]:
        """Pre-orders come first, then dishes with a recipe. Nothing on the 86 list is prepped."""
        off_the_menu = {dish.name for dish in self.eighty_six}
        serving = (dish for dish in self.plan.menu.prep if dish.name not in off_the_menu)
        return tuple(sorted(serving, key=lambda dish: (not dish.pre_ordered, not dish.batches)))

    @property
    def eighty_six(self) -> tuple[Dish, ...]:
        return self.plan.menu.avoid

    @property
    def off_the_menu(self) -> list[tuple[str, list[str]]]:
        """The 86 list, as each reason with its dishes. The counter reads it, so it has the sold-out dishes too."""
        sold_out = self.plan.menu.sold_out
        groups = {SOLD_OUT: sold_out} if sold_out else {}
        for dish in self.eighty_six:
            groups.setdefault(dish.reason, []).append(dish.name)
        return list(groups.items())

    @property
    def bases(self) -> tuple[BasePrep, ...]:
        return self.plan.menu.bases

    @property
    def allergies(self) -> tuple[Allergy, ...]:
        return self.room.allergies

    @property
    def purchase_orders(self) -> tuple[PurchaseOrder, ...]:
        """A run from an earlier release has only its lines."""
        return self.plan.inventory.purchase_orders or purchase_orders(self.orders)

    @property
    def assumptions(self) -> tuple[str, ...]:
        return (*self.plan.menu.notes, *self.plan.inventory.notes)

    @property
    def is_whole_day(self) -> bool:
        return not self.forecast.hours

    @property
    def orders(self) -> tuple[Order, ...]:
        return self.plan.inventory.restock

    def caveat_after(self, shown: int) -> str:
        """That complaints are missed, if paper has no room for the watch-out that says so."""
        return INCOMPLETE if any(INCOMPLETE in line for line in self.watch_outs[shown:]) else ""

    @property
    def warning(self) -> str:
        """Empty only for an approved plan."""
        return NOT_APPROVED.get(self.critic.verdict, "")


def planned(run: Run) -> tuple[Service, Plan, Critique]:
    """Raises Conflict for a run that has no judged plan."""
    if not run.done:
        raise Conflict("This run is still being worked out. Try again in a moment.")
    if not (
        run.service and run.critic and run.forecast and run.reservation and run.complaint and run.menu and run.inventory
    ):
        raise Conflict(f"This run made no plan. {run.error or run.summary}".strip())
    plan = Plan(run.forecast, run.reservation, run.complaint, run.menu, run.inventory, run.actions)
    return run.service, plan, run.critic


def _watch_outs(plan: Plan) -> tuple[str, ...]:
    """Notes on bookings come before advice: that is where allergies are written."""
    failed = [
        f"The {node.replace('_', ' ')} step failed, so its part is missing here."
        for node, block in plan.blocks.items()
        if block.status == "failed"
    ]
    flagged = {one.party for one in plan.reservation.allergies}
    parties = sorted(plan.reservation.parties, key=lambda party: (party.waiting, party not in flagged))
    notes = [party.line for party in parties if party.note]
    actions = [action for kind in FOR_THE_KITCHEN for action in plan.doing(kind)]
    actions += [action for action in plan.doing("confirm") if action.subject]
    pressing = [action.text for action in actions if action.priority == "high"]
    pressing += [risk for risk in plan.menu.risks if risk.startswith((NOT_PREPPED, COMES_EARLIER))]
    risks = [risk for block in (plan.reservation, plan.menu, plan.inventory) for risk in block.risks]
    advice = [*(action.text for action in actions), *for_the_brief(plan.complaint)]
    return tuple(dict.fromkeys([*failed, *notes, *pressing, *advice, *risks]))


def brief_of(run: Run) -> Brief:
    service, plan, critic = planned(run)
    return Brief(service, plan, critic, _watch_outs(plan))
