"""What the forecast means in portions and ingredients. The menu and inventory nodes both start here."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache
from statistics import mean

from restaurant.planning.blocks import ForecastBlock
from restaurant.planning.demand import BAND_DEVIATIONS, VERY_LARGE_PARTY, as_trade, in_service
from restaurant.planning.ledger import DAY_END, Moment, Shelves, counted, uses_of
from restaurant.planning.needs import Larder, Need
from restaurant.planning.parties import PreOrder, pre_order_of
from restaurant.planning.scenarios import overlap, span_of
from restaurant.planning.snapshot import Snapshot
from restaurant.records.kinds import MenuItem, Reservation, StockItem, dishes_by_key

NEW_FOR_DAYS = 14
"""Open days from a dish's first sale until its sales replace its expected number."""
LONGEST_RUN_DOWN = 60
A_MEAL = 0.5
"""Of a typical dish's price. A pre-order that comes to less a head is only sides."""


@dataclass(frozen=True, slots=True)
class Flow:
    """The service's use of one ingredient or base, over all its dishes."""

    need: Need
    """One of its uses, for its name, unit and stock item."""
    expected: float
    low: float
    high: float
    per_cover: float
    """For other services, with no base in stock."""
    heaviest: float
    """The most that one portion takes."""
    dishes: tuple[str, ...]
    """Those that use the most come first."""
    stops: tuple[str, ...]
    """The dishes that cannot be made without it."""
    for_prep: float
    """What the prep list takes if every dish on it is busy."""


class Consumption:
    def __init__(self, snapshot: Snapshot, forecast: ForecastBlock) -> None:
        self.snapshot, self.forecast, self.day = snapshot, forecast, snapshot.service.day
        self.sales = {one.key: one for one in snapshot.trade.mix}
        self.larder = Larder(snapshot.shelves, self.day)
        self.lacked: dict[str, dict[date, float]] = defaultdict(dict)
        """By stock item, what earlier services will not have had."""

    @cached_property
    def items(self) -> list[MenuItem]:
        return self.snapshot.dishes

    def price(self, item: MenuItem) -> float | None:
        sold = self.sales.get(item.key)
        taken = round(sold.revenue / sold.quantity, 2) if sold and sold.revenue else None
        return taken if item.price is None else item.price

    @cached_property
    def rates(self) -> dict[str, float]:
        """Portions for each cover, by dish."""
        rates, trade = {key: one.per_cover for key, one in self.sales.items()}, self.snapshot.trade
        usual = mean(one.covers for one in trade.recent) if trade.recent else 0
        for item in self.snapshot.menu:
            if item.expected is not None and usual:
                daily = self.sales[item.key].daily if item.key in self.sales else ()
                first = next((place for place, sold in enumerate(daily) if sold), len(daily))
                is_new = len(daily) - first < NEW_FOR_DAYS
                rates[item.key] = item.expected / usual if is_new else sum(daily) / sum(trade.mix_covers[first:])
        return rates

    @cached_property
    def pre_orders(self) -> list[tuple[Reservation, PreOrder]]:
        dishes = dishes_by_key(self.items)
        return [(one, pre_order_of(one, dishes)) for one in in_service(self.snapshot) if one.stands]

    @cached_property
    def ordered_ahead(self) -> Counter[str]:
        return sum((Counter(order.portions) for _, order in self.pre_orders), Counter())

    @cached_property
    def promised(self) -> dict[str, float]:
        """By stock item, what all the pre-orders take."""
        totals: dict[str, float] = defaultdict(float)
        for item in (item for item in self.items if self.ordered_ahead[item.key]):
            for use in self.larder.uses(item):
                if use.essential and use.on_hand is not None:
                    totals[use.name] += use.amount * self.ordered_ahead[item.key]
        return dict(totals)

    def is_fed(self, booking: Reservation, order: PreOrder) -> bool:
        """Whether a pre-order is the party's meal. Dishes weigh by their takings, so the typical one is a main."""
        if sum(order.portions.values()) < booking.size:
            return False
        prices = {item.key: price for item in self.items if (price := self.price(item))}
        takings = {key: self.rates.get(key, 0) * price for key, price in prices.items()}
        if not sum(takings.values()) or not order.portions.keys() <= prices.keys():
            return True
        typical = sum(takings[key] * price for key, price in prices.items()) / sum(takings.values())
        return sum(prices[key] * count for key, count in order.portions.items()) >= A_MEAL * typical * booking.size

    @cached_property
    def large_guests(self) -> int:
        """In parties that the usual trade does not account for, and that will order at the table."""
        large = ((one, order) for one, order in self.pre_orders if one.size >= VERY_LARGE_PARTY)
        return sum(one.size for one, order in large if not self.is_fed(one, order))

    @cached_property
    def extra_covers(self) -> float:
        """What large parties add to the forecast's covers, less the guests whose pre-order replaces the usual mix."""
        forecast = self.forecast
        if forecast.noun != "covers":
            return as_trade(self.large_guests, forecast.noun)
        fed = [one.size for one, order in self.pre_orders if self.is_fed(one, order)]
        large = self.large_guests + sum(size for size in fed if size >= VERY_LARGE_PARTY)
        same = [one.covers for one in self.snapshot.trade.recent if one.day.weekday() == self.day.weekday()]
        usual = min(forecast.covers, mean(same) * forecast.share) if same else forecast.covers
        beyond = max(0.0, usual + large - forecast.covers) if self.snapshot.changes.covers is None else 0.0
        return beyond - sum(fed)

    def portions(self, covers: float) -> dict[str, float]:
        """By dish, with the pre-orders and large parties."""
        covers, ahead = max(0.0, covers + self.extra_covers), self.ordered_ahead
        return {key: self.rates.get(key, 0.0) * covers + ahead[key] for key in {**self.rates, **ahead}}

    @cached_property
    def expected(self) -> Counter[str]:
        """By dish, in whole portions: the first column of the prep list."""
        return Counter({key: round(count) for key, count in self.portions(self.forecast.covers).items()})

    @cached_property
    def if_busy(self) -> Counter[str]:
        """Its second column."""
        return Counter({key: math.ceil(round(count, 6)) for key, count in self.portions(self.forecast.high).items()})

    @cached_property
    def selling(self) -> list[MenuItem]:
        """They count even when these hours are quiet, since stock must last through other services."""
        return [item for item in self.items if self.rates.get(item.key) or self.ordered_ahead[item.key]]

    @cached_property
    def unknown(self) -> list[MenuItem]:
        """Dishes that will sell, and whose ingredients are not known. Best sellers first."""
        portions = self.portions(self.forecast.high)
        found = (item for item in self.selling if not self.larder.uses(item))
        return sorted(found, key=lambda item: -portions[item.key])

    def covers_on(self, day: date) -> float:
        """For a whole day. A day that the forecast does not reach is taken to be like the same weekday."""
        trade = self.snapshot.trade
        if day == self.day:
            return self.forecast.day_covers
        if trade.recent and trade.recent[0].day <= day <= trade.recent[-1].day:
            return next((one.covers for one in trade.recent if one.day == day), 0.0)
        if day.weekday() in self.snapshot.profile.closed_days:
            return 0.0
        same = [
            one for one in trade.ahead or trade.recent if one.day.weekday() == day.weekday() and one.day != self.day
        ]
        return min(same, key=lambda one: abs(one.day - day)).covers if same else 0.0

    def share_between(self, first: float, last: float) -> float:
        """Of a day's trade, between two of its minutes."""
        profile, span = self.snapshot.profile, range(int(first), int(last))
        starts = ((hour * 60 + (1440 if hour < 4 else 0), weight) for hour, weight in self.snapshot.trade.arrivals)
        parts = [(range(start, start + 60), weight) for start, weight in starts]
        parts = parts or [(span_of(profile.opens, profile.closes), 1.0)]
        return sum(overlap(part, span) / len(part) * weight for part, weight in parts) / sum(w for _, w in parts)

    def _covers_since(self, start: Moment, day: date) -> float:
        """Those of one day that come after `start` and before the service."""
        if day < start[0] or (day == self.day and not self.forecast.hours):
            return 0.0
        last = self.snapshot.service.span.start if day == self.day else DAY_END
        return self.covers_on(day) * self.share_between(start[1] if day == start[0] else 0, last)

    @cached_property
    def stock(self) -> list[StockItem]:
        """As the service should find it, after the trade that is not yet recorded and the deliveries on order."""
        snapshot = self.snapshot
        shelves, sold = Shelves(snapshot.shelves), snapshot.sold_until or (date.min, 0.0)
        starts = {item.name: max(moment, sold) for item in snapshot.stock if (moment := counted(item))}
        first = max(min((day for day, _ in starts.values()), default=self.day), self.day - timedelta(LONGEST_RUN_DOWN))
        days = [first + timedelta(step) for step in range((self.day - first).days)] + [self.day]
        each = uses_of(self.rates, dishes_by_key(self.items), self.larder)
        waiting = [one for one in snapshot.deliveries if not snapshot.is_out(one.name)]
        for day in days:
            while waiting and waiting[0].day <= day:
                shelves.receive(waiting.pop(0))
            by_start = {start: self._covers_since(start, day) for start in set(starts.values())}
            covers = {name: by_start[start] for name, start in starts.items()}
            for name, amount in shelves.draw(each, day, lambda item: covers.get(item.name, 0.0)).items():  # noqa: B023
                if amount > 1e-9:
                    self.lacked[name][day] = amount
        return shelves.stock()

    @cached_property
    def on_hand(self) -> dict[str, float]:
        shelves = Shelves(self.stock)
        usable = ((item, round(shelves.usable(name, self.day), 6)) for name, item in shelves.items.items())
        # Many pieces are written as a whole number, which must not be one more than the portions that they make.
        return {item.name: float(int(n)) if n >= 10 and item.unit in ("", "piece") else n for item, n in usable}

    def _spread(self, amounts: Mapping[str, float]) -> float:
        """The variance of one cover's use: how far each past day's total lay from what its covers would suggest."""
        covers = self.snapshot.trade.mix_covers
        sold = {key: self.sales[key] for key in amounts if key in self.sales and self.sales[key].daily}
        sold = {key: one for key, one in sold.items() if self.rates[key] == one.per_cover}
        by_chance = sum(amount**2 * self.rates.get(key, 0) for key, amount in amounts.items() if key not in sold)
        if not sold:
            return by_chance
        totals = [sum(amounts[key] * one.daily[day] for key, one in sold.items()) for day in range(len(covers))]
        each = sum(totals) / sum(covers)
        return by_chance + sum((total - each * n) ** 2 for total, n in zip(totals, covers, strict=True)) / sum(covers)

    def _flow(self, uses: list[tuple[MenuItem, Need]], to_make: Mapping[str, float]) -> Flow:
        """The band joins two doubts: how many come, and how much of this they happen to order."""
        forecast, portions = self.forecast, self.portions(self.forecast.covers)
        amounts: dict[str, float] = defaultdict(float)
        for item, use in uses:
            amounts[item.key] += use.amount * math.prod(to_make.get(base, 1.0) for base in use.via)
        each = sum(amount * self.rates.get(key, 0) for key, amount in amounts.items())
        expected = sum(amount * portions[key] for key, amount in amounts.items())
        by_choice = BAND_DEVIATIONS * math.sqrt(self._spread(amounts) * max(0, forecast.covers + self.extra_covers))
        below, above = (
            math.hypot(each * (edge - forecast.covers), by_choice) for edge in (forecast.low, forecast.high)
        )
        uses = sorted(uses, key=lambda pair: -amounts[pair[0].key] * portions[pair[0].key])
        return Flow(
            uses[0][1],
            expected,
            max(0.0, expected - below),
            max(expected + above, *amounts.values()) if expected + above else 0.0,
            sum(use.amount * self.rates.get(item.key, 0) for item, use in uses),
            max(amounts.values()),
            tuple(dict.fromkeys(item.name for item, _ in uses)),
            tuple(dict.fromkeys(item.name for item, use in uses if use.essential and amounts[item.key])),
            sum(amount * self.if_busy[key] for key, amount in amounts.items()),
        )

    @cached_property
    def flows(self) -> list[Flow]:
        """Bases come first, since what is in stock of one spares its ingredients."""
        groups: dict[tuple[str, str, bool, bool], list[tuple[MenuItem, Need]]] = defaultdict(list)
        for item in self.selling:
            for use in self.larder.uses(item):
                groups[use.name, use.unit, use.on_hand is None, use.is_base].append((item, use))
        flows, to_make = [], dict[str, float]()
        for uses in sorted(groups.values(), key=lambda uses: max(len(use.via) for _, use in uses)):
            flows.append(flow := self._flow(uses, to_make))
            if flow.need.is_base and flow.need.on_hand is not None and flow.high:
                to_make[flow.need.name] = max(0.0, 1 - self.on_hand[flow.need.name] / flow.high)
        return sorted(flows, key=lambda flow: not flow.need.is_base)

    @cached_property
    def stocked(self) -> dict[str, Flow]:
        """By stock item."""
        return {flow.need.name: flow for flow in self.flows if flow.need.on_hand is not None}


@lru_cache(maxsize=4)
def consumption(snapshot: Snapshot, forecast: ForecastBlock) -> Consumption:
    """The nodes and the critic's checks all ask for the same one."""
    return Consumption(snapshot, forecast)
