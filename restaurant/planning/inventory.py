"""The inventory node: the shelves against the service's need at the top of its band."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import takewhile

from restaurant.organisations.profile import Profile
from restaurant.planning.actions import PRIORITIES, Action
from restaurant.planning.blocks import MOST_NAMED, ForecastBlock, InventoryBlock, Order, PurchaseOrder, StockLine
from restaurant.planning.consumption import Consumption, consumption
from restaurant.planning.needs import not_stocked
from restaurant.planning.phrases import all_of, day_name, listed, plural, quantity
from restaurant.planning.snapshot import Snapshot
from restaurant.planning.standings import standings
from restaurant.planning.supply import THIN, Supply, delivery_doubt, supplies
from restaurant.records.kinds import item_key

RECOUNT_AFTER_DAYS = 7
TRACE = 0.05
"""Less than this, in any unit, is a remainder of the forecast and not something to look for."""
IMPERIAL_COUNTRIES, US_MEASURES = ("GB", "IE"), ("pint", "quart", "gallon")
act = partial(Action, node="inventory")


def inventory_block(snapshot: Snapshot, forecast: ForecastBlock) -> InventoryBlock:
    use = consumption(snapshot, forecast)
    stock = sorted(supplies(use).values(), key=lambda one: _cover(one.line))
    uncounted = [
        StockLine(need.name, need.unit, round(flow.high, 3), None, dishes=flow.dishes, expected=round(flow.expected, 3))
        for flow in use.flows
        if (need := flow.need).on_hand is None and not need.is_base and flow.high
    ]
    if not stock:
        summary = "No stock is on record, so shortages could not be checked."
        return InventoryBlock(status="no_data", summary=summary, needs=tuple(uncounted))
    lines = [one.line for one in stock]
    orders = sorted((order for one in stock for order in one.orders), key=lambda one: PRIORITIES.index(one.priority))
    block = InventoryBlock(
        counted=len(lines),
        needs=(*(line for line in lines if line.need), *uncounted),
        shortages=tuple(line for line in lines if line.short),
        low=tuple(line for line in lines if line.reorder_level and (line.on_hand or 0) <= line.reorder_level),
        overstock=tuple(one.line for one in stock if one.is_overstocked),
        spoilage=tuple(one.spoiling for one in stock if one.spoiling),
        expired=tuple(one.expired for one in stock if one.expired),
        restock=tuple(orders),
        restock_cost=_cost(orders),
        purchase_orders=purchase_orders(orders, snapshot),
        unknown=tuple(item.name for item in use.unknown),
        oldest_count=min((one.item.counted_on for one in stock if one.line.need and one.item.counted_on), default=None),
    )
    return replace(
        block,
        summary=_summary(block),
        notes=tuple(_notes(block, use)),
        risks=(
            *(risk for one in stock for risk in _risks(one, use)),
            *_out_unmeasured(use),
            *_doubtful_days(block, snapshot),
        ),
        actions=(*_actions(block, snapshot), *_counts(block, stock, use)),
    )


def _cost(orders: Sequence[Order]) -> float | None:
    costs = [order.cost for order in orders if order.cost is not None]
    return round(sum(costs), 2) if costs else None


def purchase_orders(orders: Sequence[Order], snapshot: Snapshot | None = None) -> tuple[PurchaseOrder, ...]:
    """One for each supplier and delivery, the soonest first."""
    groups: dict[tuple[date, str], list[Order]] = {}
    for order in orders:
        groups.setdefault((order.arrives or date.min, item_key(order.supplier)), []).append(order)
    contacts = {item_key(one.name): one.contact for one in snapshot.suppliers} if snapshot else {}
    return tuple(
        PurchaseOrder(first.supplier, tuple(lines), _cost(lines), first.order_by, first.arrives, contacts.get(key, ""))
        for (_, key), lines in sorted(groups.items())
        if (first := lines[0])
    )


def _risks(supply: Supply, use: Consumption) -> Iterator[str]:
    line, name = supply.line, supply.line.name.lower()
    if line.short and not line.stops:
        state = f"{line.name} may run out" if line.on_hand else f"No {name} to use"
        if not supply.is_short:
            state = f"Check the delivery of {name} before service"
        yield f"{state}. It is only a garnish or an option, so no dish comes off."
    elif line.short and not supply.is_short:
        needs = (one for item in use.selling for one in use.larder.uses(item) if one.name == line.name)
        has_base = any(use.on_hand.get(base) for one in needs for base in one.via)
        fate = "may run out" if line.on_hand or has_base else "cannot be made"
        yield f"Check the delivery of {name} before service: {listed(line.stops)} {fate} without it."
    elif line.short:
        state = f"{line.name} may run out" if line.on_hand else f"No {name} to use"
        yield f"{state}." if line.stops == (line.name,) else f"{state}, which stops {listed(line.stops)}."
    if supply.runs_out:
        text = f"You are likely to be short of {name} on {day_name(supply.runs_out)}, before this plan brings any more."
        yield text + " Less than a portion is expected to be missing, so none is bought for it." * supply.is_gap_slight
    if line.ending and not supply.spoiling:
        yield f"Watch the date on the {name}: use {line.by_dates(line.ending)}."


def _out_unmeasured(use: Consumption) -> Iterator[str]:
    """A line with no amount adds nothing to the needs, so its food would otherwise be out unsaid."""
    wanted: dict[str, list[str]] = {}
    for dish in use.selling:
        for name in dict.fromkeys(item.name for item in use.larder.without_amount(dish)):
            if not use.on_hand.get(name) and name not in use.stocked:
                wanted.setdefault(name, []).append(dish.name)
    for name, dishes in wanted.items():
        yield f"No {name.lower()} to use for {listed(dishes)}. No recipe says how much, so no dish comes off."


def _doubtful_days(block: InventoryBlock, snapshot: Snapshot) -> Iterator[str]:
    for day in sorted({one.arrives for one in block.purchase_orders if one.arrives}):
        if doubt := delivery_doubt(day, snapshot.profile):
            firms = [one.supplier for one in block.purchase_orders if one.arrives == day]
            yield f"The plan orders from {listed(firms, len(firms))} for {day_name(day)}.{doubt}"


def _cover(line: StockLine) -> float:
    """How far the stock goes: the least first."""
    wanted = line.need or line.reorder_level
    return (line.on_hand or 0) / wanted if wanted else float("inf")


def buy(order: Order) -> Action:
    source, amount = f" from {order.supplier}" if order.supplier else "", order.written
    if order.order_by and order.arrives:
        dates = f"by {day_name(order.order_by)}, for delivery on {day_name(order.arrives)}"
        text = f"Order {order.name.lower()}{source} {dates}: {amount}."
    elif order.needed_by:
        text = f"Buy {order.name.lower()} for {day_name(order.needed_by)} onwards: {amount}."
    else:
        text = f"{'Get' if source else 'Buy'} {order.name.lower()}{source} before service: {amount}."
    if order.short:
        text += f" Of that, {quantity(order.short, order.unit)} is for this service."
    return act("restock", priority=order.priority, text=text, why=order.reason, subject=order.name, amount=order.amount)


def discard(line: StockLine) -> Action:
    amount = "if any is left" if line.spare < TRACE else quantity(line.spare, line.unit)
    text = f"Don't use the {line.name.lower()} dated {line.use_by:%-d %B} or earlier ({amount})."
    why = "It is past its date by this service." + (" The rest is in date." if line.on_hand else "")
    return act("discard", priority="high", text=text, why=why, subject=line.name)


def use_up(line: StockLine, is_sure: bool) -> Action:
    text = f"Use up the {line.name.lower()}, in a special or the staff meal."
    roughly = "About" if is_sure else "At least"
    why = f"{roughly} {quantity(line.spare, line.unit)} will not be sold by the use-by date, {line.use_by:%-d %B}."
    if line.unsold[1:]:
        why = f"{roughly} this much will not be sold in time: {line.by_dates(line.unsold)}."
    return act("use_up", priority="medium", text=text, why=why, subject=line.name)


def _send(sheet: PurchaseOrder, lines: Sequence[Order], profile: Profile, day: date) -> Action:
    names, whom = all_of(one.name.lower() for one in lines), sheet.supplier
    text = f"Order {names}{f' from {whom}' if whom else ''}"
    if sheet.order_by and sheet.arrives:
        text += f" by {day_name(sheet.order_by)}, for delivery on {day_name(sheet.arrives)}"
    why, items = "It is not for this service.", tuple(one.name for one in lines)
    if sheet.arrives and sheet.arrives <= day:
        why = "No dish in this service waits for it."
    why += f" The amounts are on the purchase order.{delivery_doubt(sheet.arrives, profile)}"
    if dated := [one.name.lower() for one in lines if one.ending]:
        text += f". The date is close on some or all of the {listed(dated)} on the shelf"
    return act("order", priority="medium", text=f"{text}.", why=why, subject=whom, about=items)


def _actions(block: InventoryBlock, snapshot: Snapshot) -> Iterator[Action]:
    """Orders that can wait until after the service stay on the purchase orders, and off the chef's list."""
    yield from map(discard, block.expired)
    yield from (buy(order) for order in block.restock if order.for_service or order.needed_by)
    for sheet in block.purchase_orders:
        lines = [
            one
            for one in sheet.lines
            if not (one.for_service or one.needed_by) and (one.order_by or one.priority != "low")
        ]
        if lines and (sheet.order_by or date.min) <= snapshot.service.day:
            yield _send(sheet, lines, snapshot.profile, snapshot.service.day)
    for line in sorted(block.spoilage, key=lambda line: -(line.spare_value or 0)):
        yield use_up(line, not block.unknown)
    if names := tuple(line.name for line in block.overstock):
        text = f"Order no more {listed(names, 2 * MOST_NAMED).lower()} for now."
        yield act("skip_order", priority="low", text=text, why="Stock is far above the reorder level.", about=names)


def _counts(block: InventoryBlock, stock: Sequence[Supply], use: Consumption) -> Iterator[Action]:
    snapshot, off = use.snapshot, {one.dish.name for one in standings(use) if one.is_out}
    used = [one.item for one in stock if one.line.need]
    old = [one.name for one in used if (snapshot.planned_on - (one.counted_on or date.max)).days > RECOUNT_AFTER_DAYS]
    if old:
        text, why = f"Count {listed(old, MOST_NAMED).lower()} again.", f"The count is from {block.oldest_count:%-d %B}."
        yield act("count", priority="medium", text=text, why=why, about=tuple(old))
    served = [one.line for one in stock if not off.issuperset(one.line.dishes)]
    thinnest = tuple(line.name for line in served if 0 < (line.on_hand or 0) < line.need * THIN)
    if thinnest and snapshot.service.focus == "make_do":
        text = f"Weigh or count out the {listed(thinnest, MOST_NAMED).lower()}, and tell the floor when stock runs low."
        why = "There is little or nothing to spare, and no more is coming this weekend."
        yield act("count", priority="medium", text=text, why=why, about=thinnest)


def _summary(block: InventoryBlock) -> str:
    groups = (
        ("Short for a busy service", block.shortages),
        ("Past its date by then", block.expired),
        ("Close to its date", block.spoilage),
    )
    lines = [f"{label}: {listed(line.name.lower() for line in found)}." for label, found in groups if found]
    if not block.shortages and any(line.on_hand is not None for line in block.needs):
        known = ", for the dishes that have a recipe" if block.unknown else ""
        lines.insert(0, f"The counted stock covers even a busy service{known}.")
    return " ".join([*lines, f"{plural(len(block.restock), 'orders')} to place, of {block.counted} items counted."])


def _matching(use: Consumption) -> Iterator[str]:
    if taken := [f"{name} for {food}" for food, name in use.larder.taken_for.items()]:
        yield f"The plan takes {listed(taken, len(taken))}. Name another kind in the recipe if that is wrong."
    if (unmatched := not_stocked(flow.need for flow in use.flows if flow.high)) and use.stocked:
        yield f"Not found in the stock, so neither checked nor ordered: {listed(unmatched, len(unmatched))}."


def _notes(block: InventoryBlock, use: Consumption) -> Iterator[str]:
    snapshot, forecast = use.snapshot, use.forecast
    days = [item.counted_on for item in snapshot.stock]
    if not all(days):
        if earlier := round(sum(hour.covers for hour in takewhile(lambda hour: not hour.in_service, forecast.hours))):
            sold = plural(earlier, forecast.noun)
            yield f"Count again before service: this does not allow for the {sold} expected earlier in the day."
        yield "A count with no date is taken as it stands. Date it, and it is run down by sales."
    if any(day and day > use.day for day in days):
        yield "The count is later than this service, so it is taken as it stands."
    elif any(days):
        yield "Stock is the last count, with deliveries, less the sales since and those expected before this service."
    if snapshot.service.focus == "make_do":
        yield "This plan counts on no new order or purchase before the weekend is over."
    if not any(line.on_hand is not None for line in block.needs):
        yield "No dish that sells is tied to stock, so only reorder levels and dates were checked."
    elif block.unknown:
        portions = use.portions(forecast.high)
        share = sum(portions[item.key] for item in use.unknown) / sum(portions.values())
        yield (
            f"Needs and orders leave out {max(share, 0.01):.0%} of portions, whose dishes have no recipe: "
            f"{listed(block.unknown)}. Nothing is called spare that they might use."
        )
    yield from _matching(use)
    in_pints = [line.name.lower() for line in block.needs if line.on_hand is not None and line.unit in US_MEASURES]
    if in_pints and snapshot.profile.country in IMPERIAL_COUNTRIES:
        yield f"Pints and gallons are read as US ones, which are a sixth smaller. Count {listed(in_pints)} in litres."
    if unmeasured := sorted(use.larder.unmeasured):
        yield f"Not counted, since the amount cannot be set against the base's yield: {listed(unmeasured)}."
    if days_unknown := {one.supplier for one in block.restock if one.supplier and not one.arrives}:
        yield f"No delivery days are known for {listed(sorted(days_unknown))}, so those orders are for this service."
