"""Sharing out what is short, in whole portions. Every figure of what the stock allows comes from here."""

import heapq
import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from restaurant.planning.blocks import Ration
from restaurant.planning.consumption import Consumption
from restaurant.planning.supply import SLACK, supplies
from restaurant.records.kinds import MenuItem

MOST_PORTIONS = 2**24
MOST_OVER = 10
"""No dish's share is more than this many times what a busy service would sell."""


class Pot:
    """The stock for the service, which portions are taken out of. There is enough of whatever is `bought`."""

    def __init__(self, use: Consumption, bought: frozenset[str] = frozenset()) -> None:
        self.use = use
        self.left = {name: math.inf if name in bought else one.available for name, one in supplies(use).items()}

    def _drawn(self, item: MenuItem, portions: int) -> dict[str, float]:
        """By stock item. A base in stock goes first and spares its ingredients, and a garnish can be left off."""
        drawn: dict[str, float] = {}
        to_make: dict[tuple[str, ...], float] = {(): 1.0}
        for need in sorted((one for one in self.use.larder.uses(item) if one.essential), key=lambda one: len(one.via)):
            whole = need.amount * portions
            amount, so_far = whole * to_make.get(need.via, 1.0), drawn.get(need.name, 0.0)
            taken = 0.0 if need.on_hand is None else amount
            if need.is_base:
                taken = min(taken, self.left.get(need.name, 0.0) - so_far)
                to_make[*need.via, need.name] = (amount - taken) / whole
            if taken > 0:
                drawn[need.name] = so_far + taken
        return drawn

    def lacks(self, item: MenuItem, portions: int = 1) -> list[str]:
        return [name for name, amount in self._drawn(item, portions).items() if amount > self.left[name] + 1e-6]

    def take(self, item: MenuItem, portions: int = 1) -> bool:
        """Take all of these portions, or none."""
        if self.lacks(item, portions):
            return False
        for name, amount in self._drawn(item, portions).items():
            self.left[name] -= amount
        return True

    def most(self, item: MenuItem) -> int | None:
        """How many it makes if nothing else is cooked. None if nothing that is counted sets a limit."""
        if not self.lacks(item, MOST_PORTIONS):
            return None
        return bisect_left(range(1, MOST_PORTIONS), True, key=lambda count: bool(self.lacks(item, count)))


@dataclass(frozen=True, slots=True)
class Share:
    portions: int
    """With its pre-orders."""
    short_of: tuple[str, ...]
    """What a busy service has too little of for it. The one that ends its share comes first."""
    lacks: tuple[str, ...]
    """What is too little for one more portion, once the pre-orders are served."""

    @property
    def is_out(self) -> bool:
        return bool(self.lacks) and not self.portions


def _short_of(item: MenuItem, use: Consumption) -> list[str]:
    stock, sells = supplies(use), bool(use.rates.get(item.key) or use.ordered_ahead[item.key])
    names = dict.fromkeys(one.name for one in use.larder.uses(item) if one.essential and one.on_hand is not None)
    return [name for name in names if stock[name].is_short and (not sells or item.name in stock[name].line.stops)]


def _deal(
    pot: Pot,
    items: Mapping[str, MenuItem],
    given: Counter[str],
    limits: Mapping[str, int],
    weights: Mapping[str, float],
) -> None:
    """Give a portion at a time, to the dish that is furthest behind its weight."""
    queue = [((given[key] + 0.5) / weights[key], key) for key in items if given[key] < limits[key]]
    heapq.heapify(queue)
    while queue:
        _, key = heapq.heappop(queue)
        if pot.take(items[key]):
            given[key] += 1
            if given[key] < limits[key]:
                heapq.heappush(queue, ((given[key] + 0.5) / weights[key], key))


def purchases(use: Consumption) -> frozenset[str]:
    """What is short until the plan's purchases come."""
    return frozenset(name for name, one in supplies(use).items() if one.is_short and one.is_being_bought)


@lru_cache(maxsize=16)
def shares(use: Consumption, bought: frozenset[str] = frozenset()) -> dict[str, Share]:
    """By the key of each dish that is short of something. Together they take no more than there is.

    Pre-orders come first, then one of each dish on the prep list, then what is expected, and then the rest.
    """
    pot, given = Pot(use, bought), Counter[str]()
    short = {
        item.key: [name for name in _short_of(item, use) if pot.left[name] < math.inf]
        for item in use.items
        if not use.snapshot.is_out(item.name)
    }
    items = {item.key: item for item in use.items if short.get(item.key)}
    _deal(pot, items, given, use.ordered_ahead, use.ordered_ahead)
    out = {key: lacks for key, item in items.items() if (lacks := pot.lacks(item))}
    for limits in (
        {key: min(1, use.expected[key]) for key in items},
        use.expected,
        {key: use.if_busy[key] * MOST_OVER for key in items},
    ):
        _deal(pot, items, given, limits, use.portions(use.forecast.high))
    stock, found = supplies(use), {}
    for key, item in items.items():
        ending = out.get(key) or pot.lacks(item)
        names = sorted(short[key], key=lambda name: (name not in ending, stock[name].available > SLACK))
        found[key] = Share(given[key], tuple(names), tuple(out.get(key, ())))
    return found


def rations(use: Consumption) -> tuple[Ration, ...]:
    """One for each short ingredient, with every dish that needs it and is still on."""
    shared, stock, found = shares(use), supplies(use), dict[str, list[tuple[str, int]]]()
    busy = use.portions(use.forecast.high)
    for item in sorted(use.items, key=lambda item: -busy.get(item.key, 0)):
        if (share := shared.get(item.key)) and not share.is_out and use.if_busy[item.key]:
            for name in share.short_of:
                found.setdefault(name, []).append((item.name, share.portions))
    return tuple(
        Ration(
            name, line.unit, round(stock[name].available, 3), line.need, tuple(sorted(dishes, key=lambda one: -one[1]))
        )
        for name, dishes in found.items()
        if (line := stock[name].line)
    )
