"""Each stock item from the service until its next delivery: what to order, what will spoil and what can be had."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import lru_cache
from itertools import count

from restaurant.organisations.profile import Profile
from restaurant.planning.actions import Priority
from restaurant.planning.blocks import Order, StockLine
from restaurant.planning.consumption import Consumption, Flow
from restaurant.planning.ledger import DAY_END, Shelves
from restaurant.planning.phrases import day_name, quantity, rounded_up
from restaurant.records.kinds import Lot, StockItem, Supplier

MARGIN = 1.25
"""With no delivery days to go by, an order leaves this many times the reorder level after the service."""
SHOP_STEP = 100
"""Grams or millilitres. A shop is not asked for less than this, unless the supplier's own pack is smaller."""
SHOP_PACK, SHOP_PORTIONS = 0.5, 10
"""Kilograms or litres. Nor for less than this, unless less would make this many portions, as with a spice."""
SLACK = 0.0005
WIDE_BAND = 1.25
"""A need of more than this many times what the prep list takes is explained."""
SATURDAY = 5
THIN = 1.5
"""Stock under this many times a busy service's need has little to spare."""
OVERSTOCK_DAYS = 7
"""Stock that would not last this long is never called too much."""
Demand = list[tuple[date, float]]


@dataclass(frozen=True, slots=True)
class Supply:
    item: StockItem
    line: StockLine
    available: float
    """What is on hand, with the order if it comes before the service."""
    orders: tuple[Order, ...] = ()
    expired: StockLine | None = None
    spoiling: StockLine | None = None
    """What will pass its date unused, whatever the dishes with no recipe take."""
    is_overstocked: bool = False
    runs_out: date | None = None
    """A day other than the service's on which it runs out, with nothing ordered or bought in time."""
    is_gap_slight: bool = False
    """It could be bought for that day, but less than a portion will be missing."""

    @property
    def is_short(self) -> bool:
        """A busy service needs more than there will be, unless it is bought."""
        return bool(self.line.short) and self.available < self.line.need - SLACK

    @property
    def is_being_bought(self) -> bool:
        """The plan gets more before the service."""
        return any(order.for_service for order in self.orders)


@lru_cache(maxsize=4)
def supplies(use: Consumption) -> dict[str, Supply]:
    return {item.name: _supply(item, use) for item in use.stock}


def _part(line: StockLine, item: StockItem, amount: float, use_by: date | None) -> StockLine:
    value = None if item.unit_cost is None else round(amount * item.unit_cost, 2)
    return replace(line, spare=round(amount, 3), spare_value=value, use_by=use_by)


def _line(item: StockItem, flow: Flow | None, use: Consumption) -> StockLine:
    on_hand, high, expected = use.on_hand[item.name], flow.high if flow else 0.0, flow.expected if flow else 0.0
    line = StockLine(
        item.name,
        item.unit,
        need=round(high, 3),
        on_hand=round(on_hand, 3),
        short=0.0 if flow and flow.need.is_base else round(max(0.0, high - on_hand), 3),
        reorder_level=item.reorder_level,
        dishes=flow.dishes if flow else (),
        expected=round(expected, 3),
        low=round(flow.low, 3) if flow else 0.0,
        stops=flow.stops if flow else (),
        for_prep=round(flow.for_prep, 3) if flow else 0.0,
    )
    use_by = next((lot.use_by for lot in item.held if (lot.use_by or date.max) >= use.day), None)
    return _part(line, item, max(0.0, on_hand - expected - _unknown_use(flow, use, use.forecast.covers)), use_by)


def _unknown_use(flow: Flow | None, use: Consumption, covers: float) -> float:
    """The most that the dishes with no recipe could take: as much each as the heaviest dish that has one."""
    if not use.unknown:
        return 0.0
    portions = sum(use.rates.get(item.key, 0) * covers + use.ordered_ahead[item.key] for item in use.unknown)
    return flow.heaviest * portions if flow and flow.heaviest else math.inf


def _later_covers(use: Consumption, last: date) -> Demand:
    """The rest of the service's day, and each day up to `last`."""
    rest = use.share_between(use.snapshot.service.span.stop, DAY_END) if use.forecast.hours else 0.0
    days = (use.day + timedelta(step + 1) for step in range((last - use.day).days))
    return [(use.day, use.forecast.day_covers * rest), *((day, use.covers_on(day)) for day in days)]


def _run_down(item: StockItem, use: Consumption, demand: Demand, last: date) -> tuple[Shelves, Demand]:
    """Give the shelf at the end, with what is on order up to `last`, and what each demand found missing."""
    shelves, lacking = Shelves([item]), []
    waiting = [one for one in use.snapshot.deliveries if use.day < one.day <= last]
    for day, amount in [*demand, (last, 0.0)]:
        while waiting and waiting[0].day <= day:
            shelves.receive(waiting.pop(0))
        lacking.append((day, shelves.take(item.name, amount, day)))
    return shelves, lacking[:-1]


def _supply(item: StockItem, use: Consumption) -> Supply:
    flow = use.stocked.get(item.name)
    line = _line(item, flow, use)
    spoiling, ending = _close_to_date(item, line, flow, use)
    supply = Supply(item, replace(line, ending=ending), use.on_hand[item.name])
    if past := [lot for lot in item.held if lot.use_by and lot.use_by < use.day]:
        supply = replace(supply, expired=_part(line, item, sum(lot.quantity for lot in past), past[-1].use_by))
    if not (flow and flow.need.is_base):
        # Stock that is going to waste is not topped up merely to reach its reorder level.
        level = 0.0 if ending else item.reorder_level or 0.0
        supplier = use.snapshot.supplier_of(item)
        supply = _by_schedule(supply, flow, use, supplier, level) if supplier else _on_demand(supply, flow, use, level)
    if supply.orders:
        dates = f" Of what is on the shelf, use {line.by_dates(ending)}." if ending else ""
        orders = (replace(one, reason=one.reason + dates, wasted=spoiling, ending=ending) for one in supply.orders)
        return replace(supply, orders=tuple(orders))
    most = (item.reorder_level or math.inf) * use.snapshot.profile.overstock_factor
    week = sum(covers for _, covers in _later_covers(use, use.day + timedelta(OVERSTOCK_DAYS - 1)))
    used = line.need + week * (flow.per_cover if flow else 0) + _unknown_use(flow, use, use.forecast.high + week)
    keeps = Shelves([item]).usable(item.name, use.day + timedelta(OVERSTOCK_DAYS - 1))
    is_over = supply.available > max(most, used) and keeps > SLACK
    return replace(supply, spoiling=spoiling, is_overstocked=is_over)


def _close_to_date(
    item: StockItem, line: StockLine, flow: Flow | None, use: Consumption
) -> tuple[StockLine | None, tuple[Lot, ...]]:
    """Give what is sure to pass its date unsold, and the lots on the shelf that may."""
    last = use.day + timedelta(use.snapshot.profile.spoilage_days)
    if line.short or not line.use_by or line.use_by > last:
        return None, ()
    held = {lot.use_by: lot.quantity for lot in item.held}

    def left(with_unknown: bool) -> list[Lot]:
        demand = [(use.day, line.expected + with_unknown * min(1e12, _unknown_use(flow, use, use.forecast.covers)))]
        for day, covers in _later_covers(use, last):
            unknown = with_unknown * min(1e12, _unknown_use(flow, use, covers))
            demand.append((day, covers * (flow.per_cover if flow else 0) + unknown))
        lots = _run_down(item, use, demand, last)[0].lots[item.name]
        near = (lot for lot in lots if lot.use_by in held and lot.use_by and use.day <= lot.use_by <= last)
        return [Lot(round(min(lot.quantity, held[lot.use_by]), 3), lot.use_by) for lot in item.holding(near).held]

    sure, likely = (tuple(lot for lot in left(with_unknown) if lot.quantity) for with_unknown in (True, False))
    ending = tuple(Lot(round(held[lot.use_by], 3), lot.use_by) for lot in likely)
    if not sure:
        return None, ending
    return replace(_part(line, item, sum(lot.quantity for lot in sure), sure[0].use_by), unsold=sure), ending


def _order(item: StockItem, wanted: float, priority: Priority, reason: str) -> Order:
    packs = math.ceil(round(wanted / item.pack_size, 6)) if item.pack_size else None
    amount = round(packs * item.pack_size, 6) if packs and item.pack_size else rounded_up(wanted, item.unit)
    cost = None if item.unit_cost is None else round(amount * item.unit_cost, 2)
    return Order(item.name, amount, item.unit, priority, reason, cost, item.supplier, packs, item.pack_size or None)


def _worth_buying(item: StockItem, wanted: float, flow: Flow | None) -> float:
    """Raise a petty amount to one that a shop sells."""
    if item.unit in ("g", "ml") and item.pack_size:
        step = min(SHOP_STEP, item.pack_size)
        wanted = math.ceil(round(wanted / step, 6)) * step
    pack = SHOP_PACK * {"kg": 1, "l": 1, "g": 1000, "ml": 1000}.get(item.unit, 0)
    return max(wanted, min(pack, item.pack_size or pack, SHOP_PORTIONS * flow.heaviest if flow else 0))


def _shortage(line: StockLine) -> str:
    have = quantity(line.on_hand, line.unit) if line.on_hand else "none to use"
    text = f"A busy service needs {quantity(line.need, line.unit)}, and there will be {have}."
    if line.need > line.for_prep * WIDE_BAND:
        text += f" The prep list takes {quantity(line.for_prep, line.unit)}, but its dishes sell far more on some days."
    return text


def _is_cut_off(item: StockItem, use: Consumption) -> bool:
    """No more of it can be had for this service."""
    return use.snapshot.is_out(item.name) or use.snapshot.service.focus == "make_do"


def _on_demand(supply: Supply, flow: Flow | None, use: Consumption, level: float) -> Supply:
    """The supplier's days are not known, so the order is for this service and the reorder level."""
    item, line, on_hand = supply.item, supply.line, supply.available
    on_order = _run_down(item, use, [], date.max)[0].usable(item.name, use.day) - on_hand
    if line.short:
        top_up = max(0.0, level * MARGIN - on_order)
        wanted = line.need - on_hand + top_up
        reason = _shortage(line) + " The rest brings it above its reorder level." * (top_up > 0)
        order = _order(item, wanted if item.pack_size else _worth_buying(item, wanted, flow), "high", reason)
        if _is_cut_off(item, use):
            return replace(supply, orders=(replace(order, priority="medium"),))
        in_time = use.day > use.snapshot.planned_on
        order = replace(order, for_service=True, priority="high" if line.stops else "medium")
        return replace(supply, orders=(order,), available=on_hand + in_time * order.amount)
    if not level or on_hand + on_order - line.expected >= level + 1e-9 * (not line.expected):
        return supply
    wanted = line.need + level * MARGIN - on_hand - on_order
    wanted = wanted if item.pack_size else _worth_buying(item, wanted, flow)
    if on_hand <= level:
        reason = f"{quantity(on_hand, line.unit)} left, and the reorder level is {quantity(level, line.unit)}."
        return replace(supply, orders=(_order(item, wanted, "medium", reason),))
    return replace(supply, orders=(_order(item, wanted, "low", "This service will take it under its reorder level."),))


def _days_from(supplier: Supplier, first: date) -> Iterator[date]:
    return (day for step in count() if supplier.delivers_on(day := first + timedelta(step)))


def _open_from(item: StockItem, use: Consumption) -> date:
    """The first day, from the service's on, for which more of it can be had."""
    is_saturday = use.snapshot.service.focus == "make_do" and use.day.weekday() == SATURDAY
    return use.day + timedelta(1 + is_saturday if _is_cut_off(item, use) else 0)


def _stopgap(supply: Supply, short: float, gaps: Demand, supplier: str, arrives: date, flow: Flow | None) -> Order:
    """What to buy elsewhere, for the service and for the days until the supplier comes."""
    item, line = replace(supply.item, pack_size=None, supplier=""), supply.line
    why = f"{supplier} cannot deliver before {day_name(arrives)}."
    for_the_list = min(line.for_prep, line.need * WIDE_BAND) - (line.on_hand or 0) if short else 0.0
    wanted = _worth_buying(supply.item, max(for_the_list, short + sum(amount for _, amount in gaps)), flow)
    if not short:
        order = _order(item, wanted, "medium", f"There will not be enough for {day_name(gaps[0][0])}, and {why}")
        return replace(order, needed_by=gaps[0][0], lasts_until=arrives)
    reason = f"{_shortage(line)} {why}" + (" This also covers the trade until then." if gaps else "")
    order = _order(item, wanted, "high" if line.stops else "medium", reason)
    short = rounded_up(short, item.unit) if item.unit in ("", "piece") else short
    return replace(order, for_service=True, short=short if gaps else 0.0, lasts_until=arrives)


def _arrival(item: StockItem, supplier: Supplier, use: Consumption) -> date:
    """The last delivery that comes in time for the service, or else the first one after it."""
    first = use.snapshot.planned_on + timedelta(supplier.notice)
    first = max(first, _open_from(item, use)) if _is_cut_off(item, use) else first
    in_time = (use.day - timedelta(back) for back in range(min(7, (use.day - first).days + 1)))
    return next(filter(supplier.delivers_on, in_time), None) or next(_days_from(supplier, first))


def delivery_doubt(arrives: date | None, profile: Profile) -> str:
    """A supplier's usual days say nothing of public holidays, or of the days when the restaurant is closed."""
    # The calendar brings NumPy, which an idle web app should not hold.
    from restaurant.forecasting.calendar import holidays_of

    if arrives is None:
        return ""
    # The day is named, since the sentence before may be about the delivery after this one.
    day, name = day_name(arrives), holidays_of(profile.country).get(arrives)
    doubt = f" {day} is {name}, so check that the order will come." if name else ""
    closed = f" You are closed on {day}, so have someone there to take the order in."
    return doubt + closed * (arrives.weekday() in profile.closed_days)


def _by_schedule(supply: Supply, flow: Flow | None, use: Consumption, supplier: Supplier, level: float) -> Supply:
    """The order lasts from its own delivery until the next one, at the top of the band for those days together."""
    item, line = supply.item, supply.line
    arrives = _arrival(item, supplier, use)
    following = next(_days_from(supplier, max(arrives, use.day) + timedelta(1)))
    last = following - timedelta(1)
    later = [(day, covers * (flow.per_cover if flow else 0)) for day, covers in _later_covers(use, last)]
    total, margin = sum(amount for _, amount in later), line.need - line.expected
    more = margin * (math.sqrt(1 + total / line.expected) - 1) / total if total and line.expected else 0.0
    demand = [(use.day, line.need), *((day, amount * (1 + more)) for day, amount in later)]
    shelves, lacking = _run_down(item, use, demand, last)
    earlier = list(use.lacked[item.name].items())
    missing = sum(amount for day, amount in (*earlier, *lacking) if day >= arrives)
    wanted = missing + max(0.0, level - shelves.usable(item.name, following))
    _, likely = _run_down(item, use, [(use.day, line.expected), *later], last)
    gaps = [(day, n) for day, n in (*earlier, *likely[1:]) if n > SLACK and use.snapshot.planned_on <= day < arrives]
    bridged = [(day, n) for day, n in gaps if day >= _open_from(item, use)]
    is_urgent = bool(line.short) and arrives <= use.day
    short = 0.0 if is_urgent or _is_cut_off(item, use) else line.short
    if not short and flow and sum(amount for _, amount in bridged) < flow.heaviest:
        bridged = []  # Less than a portion is not worth a trip to the shop.
    runs_out = next((day for day, n in gaps if (day, n) not in bridged and day != use.day), None)
    supply = replace(supply, runs_out=runs_out, is_gap_slight=(runs_out or date.min) >= _open_from(item, use))
    orders = [_stopgap(supply, short, bridged, supplier.name, arrives, flow)] if short or bridged else []
    if wanted > SLACK:
        lasts = f"This lasts until the delivery on {day_name(following)}."
        low = f"It would be under its reorder level by the delivery on {day_name(following)}."
        reason = f"{_shortage(line)} {lasts}" if is_urgent else lasts if missing > SLACK else low
        if not line.ending and line.on_hand and line.use_by and line.use_by < following:
            reason += f" The stock dated {line.use_by:%-d %B} will not keep until then."
        reason += delivery_doubt(arrives, use.snapshot.profile)
        priority: Priority = "high" if is_urgent and line.stops else "medium" if missing > SLACK else "low"
        order_by = arrives - timedelta(supplier.notice)
        wanted = wanted if item.pack_size else _worth_buying(item, wanted, flow)
        order = replace(_order(item, wanted, priority, reason), supplier=supplier.name, for_service=is_urgent)
        orders.append(replace(order, order_by=order_by, arrives=arrives, lasts_until=following))
        if arrives <= use.day:
            spent = sum(amount for day, amount in earlier if day >= arrives)
            supply = replace(supply, available=supply.available + order.amount - spent)
    return replace(supply, orders=tuple(orders))
