"""How much of each base to make, for the portions that the stock allows."""

import math
from collections.abc import Mapping
from dataclasses import replace

from restaurant.planning.bases import title_key
from restaurant.planning.blocks import BasePrep
from restaurant.planning.consumption import Consumption, Flow
from restaurant.planning.phrases import all_of
from restaurant.planning.rations import Share, purchases, shares
from restaurant.planning.supply import supplies
from restaurant.records.kinds import MenuItem

LARGER = {"g": "kg", "ml": "l"}
WORTH_WAITING = 0.8
"""A base waits for another food's purchase only if less than this share of it could be served without that."""
Takes = list[tuple[MenuItem, float]]
"""Each dish, with how much of a base one portion takes."""


def bases_to_prep(use: Consumption) -> tuple[BasePrep, ...]:
    """A base that goes into another comes before it."""
    found = [(-len(flow.need.via), _base_prep(flow, use)) for flow in use.flows if flow.need.is_base and flow.high]
    return tuple(base for _, base in sorted(found, key=lambda pair: (pair[0], -len(pair[1].dishes))))


def _served(each: Takes, whole: float, covers: float, use: Consumption, bought: frozenset[str]) -> float:
    """Of the `whole` amount for these covers, what goes into portions that can be made."""
    portions, shared = use.portions(covers), shares(use, bought)
    plain = sum(amount * portions[item.key] for item, amount in each)
    total = 0.0
    for item, amount in each:
        wanted = portions[item.key] * whole / plain if plain else 0.0
        if share := shared.get(item.key):
            wanted = min(share.portions, math.ceil(wanted))
        total += 0.0 if use.snapshot.is_out(item.name) else amount * wanted
    return min(whole, total)


def _on_the_list(each: Takes, shared: Mapping[str, Share], use: Consumption) -> float:
    """What the prep list's expected portions take. They are rounded, so this can be more than the forecast."""
    return sum(
        amount * min(use.expected[item.key], shared[item.key].portions if item.key in shared else math.inf)
        for item, amount in each
        if not use.snapshot.is_out(item.name)
    )


def _base_prep(flow: Flow, use: Consumption) -> BasePrep:
    need, forecast, stock = flow.need, use.forecast, supplies(use)
    takes = ((item, sum(one.amount for one in use.larder.uses(item) if one.name == need.name)) for item in use.selling)
    each = [(item, amount) for item, amount in takes if amount]
    coming = purchases(use)
    items = [item for item, _ in each]
    own = {one.name for item in items for one in use.larder.uses(item) if one.essential and need.name in one.via}
    on_hand = None if need.on_hand is None else round(use.on_hand[need.name], 3)
    scale, unit = (1000, LARGER[need.unit]) if need.unit in LARGER and flow.high >= 1000 else (1, need.unit)
    expected, high = (
        _served(each, whole, covers, use, coming)
        for whole, covers in ((flow.expected, forecast.covers), (flow.high, forecast.high))
    )

    def short_of(bought: frozenset[str]) -> list[str]:
        shared = shares(use, bought)
        return list(dict.fromkeys(name for item in items if item.key in shared for name in shared[item.key].short_of))

    def to_make(bought: frozenset[str]) -> float:
        whole, covers = (flow.expected, forecast.covers) if use.snapshot.service.is_lean else (flow.high, forecast.high)
        wanted = max(_served(each, whole, covers, use, bought), _on_the_list(each, shares(use, bought), use))
        is_roomy = wanted / scale > 5 and not any(stock[name].line.short for name in own if name in stock)
        step = 1 if not unit else 10 if unit in LARGER else 0.5 if is_roomy else 0.1
        steps = round(max(0.0, wanted - (on_hand or 0)) / scale / step, 6)
        if not unit or own.isdisjoint(short_of(bought)):
            return round(math.ceil(steps) * step, 1)
        # Rounding up would take more than there is, and rounding down would leave a portion short.
        return round(steps * step, 2)

    make, without, after = to_make(coming), to_make(frozenset()), shares(use, coming)
    off = {
        item.name for item in items if use.snapshot.is_out(item.name) or (item.key in after and after[item.key].is_out)
    }
    batches = make * scale / (need.batch or 1)
    base = BasePrep(
        need.name,
        unit,
        round(expected / scale, 3),
        round(high / scale, 3),
        on_hand and on_hand / scale,
        make,
        round(batches, 1 if batches >= 1 else 2),
        tuple(name for name in flow.dishes if name not in off) or flow.dishes,
        lacks=all_of(name for name in short_of(coming) if name in own),
        is_dish=any(one.linked and title_key(one.linked.recipe.title) == title_key(need.name) for one in use.selling),
    )
    wanted = [name for name in short_of(frozenset()) if name in coming]
    if without >= make * (WORTH_WAITING if own.isdisjoint(wanted) else 1):
        return base
    causes = frozenset(one for one in wanted if to_make(coming - {one}) < make or to_make(frozenset([one])) > without)
    is_all = to_make(causes) >= make
    return replace(base, awaits=tuple(one for one in wanted if one in causes or not is_all), make_without=without)
