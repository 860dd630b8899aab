"""Each dish in a service: how many will sell, and how many the stock allows."""

import math
from dataclasses import dataclass
from functools import lru_cache

from restaurant.planning.blocks import Dish
from restaurant.planning.consumption import Consumption
from restaurant.planning.demand import VERY_LARGE_PARTY, as_trade
from restaurant.planning.rations import Pot, shares
from restaurant.planning.supply import THIN, supplies
from restaurant.records.kinds import MenuItem

THIN_MARGIN = 0.5


@dataclass(frozen=True, slots=True)
class Standing:
    """A dish, and how the stock bears on it."""

    dish: Dish
    item: MenuItem
    on_menu: bool
    is_known: bool
    """Its ingredients are known."""
    scarce: str = ""
    """The ingredient that runs out first."""
    is_short: bool = False
    """A busy service needs more of that ingredient than there will be."""
    made: float = 1.0
    """The share of its expected portions that the stock can make."""
    is_tight: bool = False
    """An ingredient has little to spare for more sales, or has yet to come."""
    uses_up: str = ""
    """An ingredient that may otherwise pass its date."""
    is_out: bool = False

    @property
    def is_bought_in(self) -> bool:
        """Sold straight from stock, like a bottle of beer."""
        return self.is_known and not self.item.linked

    @property
    def is_thin(self) -> bool:
        return self.dish.margin is not None and self.dish.margin < (self.dish.price or 0) * THIN_MARGIN


@lru_cache(maxsize=4)
def standings(use: Consumption) -> tuple[Standing, ...]:
    """Those that will sell most come first."""
    expected, found = use.portions(use.forecast.covers), (_standing(item, use) for item in use.items)
    return tuple(sorted(found, key=lambda one: (-expected.get(one.item.key, 0), -one.dish.sold)))


def _standing(item: MenuItem, use: Consumption) -> Standing:
    stock, high, pot = supplies(use), use.if_busy[item.key], Pot(use)
    made, uses_up, is_tight = 1.0, "", False
    for need in use.larder.uses(item):
        if need.on_hand is None or not need.essential:
            continue
        supply, flow = stock[need.name], use.stocked.get(need.name)
        ready = max(
            (use.on_hand[base] / _each(item, base, use) for base in need.via if _each(item, base, use)), default=0
        )
        if supply.line.ending and not ready and (supply.spoiling or not uses_up):
            uses_up = need.name
        if need.is_base:
            continue
        total = flow.high if flow else 0.0
        made = min(made, supply.available / flow.expected + ready / max(1, high)) if flow and flow.expected else made
        # Selling a lot that would pass its date takes nothing from the days after it.
        runs_low = not supply.line.ending and (supply.runs_out or any(order.needed_by for order in supply.orders))
        enough = max(total + need.amount, total * THIN if use.snapshot.service.focus == "make_do" else 0)
        is_tight = is_tight or bool(runs_low or supply.line.short) or supply.available < enough
    possible: int | None
    if use.snapshot.is_out(item.name):
        possible, scarce, is_short, is_out = 0, "", True, True
    elif share := shares(use).get(item.key):
        possible, scarce, is_short, is_out = share.portions, share.short_of[0], True, share.is_out
    else:
        possible, scarce = pot.most(item), next(iter(pot.lacks(item)), "")
        is_short, is_out = False, possible == 0
    sold, price, cost = use.sales.get(item.key), use.price(item), use.larder.cost(item)
    dish = Dish(
        item.name,
        sold=round(sold.quantity) if sold else 0,
        portions=use.expected[item.key],
        portions_high=high,
        price=price,
        margin=round(price - cost, 2) if price is not None and cost is not None else None,
        possible=possible,
        batches=round(high / item.linked.portions, 1) if item.linked else None,
        at_peak=math.ceil((high - use.ordered_ahead[item.key]) * _peak_share(use)),
        pre_ordered=use.ordered_ahead[item.key],
    )
    on_menu, is_known = not use.snapshot.menu or item in use.snapshot.menu, bool(use.larder.uses(item))
    made = 0.0 if is_out else min(1.0, made)
    return Standing(dish, item, on_menu, is_known, scarce, is_short, made, is_tight, uses_up, is_out)


def _peak_share(use: Consumption) -> float:
    """Of the trade that has not ordered ahead, the part that comes in the peak hour."""
    forecast = use.forecast
    fed = sum(
        one.size
        for one, order in use.pre_orders
        if forecast.peak_hour and one.at and one.at.hour == forecast.peak_hour.hour
        if one.size >= VERY_LARGE_PARTY and use.is_fed(one, order)
    )
    return min(
        1, max(0, forecast.peak_covers - as_trade(fed, forecast.noun)) / max(1, forecast.covers + use.extra_covers)
    )


def _each(item: MenuItem, base: str, use: Consumption) -> float:
    """How much of a base that is kept in stock one portion takes."""
    return sum(one.amount for one in use.larder.uses(item) if one.name == base and one.on_hand is not None)
