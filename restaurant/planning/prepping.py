"""What the kitchen is told to make ahead: the bases, the pre-orders and the best sellers."""

from collections.abc import Iterator, Sequence
from functools import partial

from restaurant.planning.actions import Action
from restaurant.planning.allergies import allergies_in
from restaurant.planning.blocks import MOST_NAMED, Dish, MenuBlock, Party
from restaurant.planning.consumption import Consumption
from restaurant.planning.parties import at_table, pre_order_text
from restaurant.planning.phrases import all_of, listed, plural, quantity
from restaurant.planning.rations import Pot, purchases, shares
from restaurant.planning.scenarios import minute_of
from restaurant.planning.snapshot import Snapshot
from restaurant.planning.supply import supplies
from restaurant.records.kinds import DRINKS, Reservation, item_key

FEWEST_BATCHES = 0.1
"""Less of a base than this, for dishes that are all made to order, is not worth an action."""
act = partial(Action, node="menu_intelligence")


def _falls_short(dish: Dish) -> bool:
    return dish.possible is not None and dish.possible < dish.pre_ordered


def drinks_in(use: Consumption) -> set[str]:
    """They are made to order. The menu's heading says which they are, or else the till's."""
    filed = {key: one.category for key, one in use.sales.items()}
    return {item.name for item in use.items if DRINKS.fullmatch(item.category or filed.get(item.key, ""))}


def ordered_earlier(snapshot: Snapshot) -> list[Reservation]:
    """Parties with a pre-order that came before the service, and may still be seated."""
    start = snapshot.service.span.start
    return [one for one in at_table(snapshot) if one.at and minute_of(one.at) < start and pre_order_text(one)]


def prepping(block: MenuBlock, use: Consumption) -> Iterator[Action]:
    yield from _bases(block)
    yield from _pre_orders(block, use)
    yield from _best_sellers(block, use)


def _bases(block: MenuBlock) -> Iterator[Action]:
    for base in block.bases:
        if base.make and (base.batches >= FEWEST_BATCHES or any(dish.name in base.dishes for dish in block.prep)):
            extra = ", on top of what is prepped to sell by itself" if base.is_dish else ""
            text = f"Make {base.name.lower()}: {base.written}{extra}. {base.caveat}".strip()
            have = f" There is {quantity(base.on_hand, base.unit)} already." if base.on_hand else ""
            why = f"That is {base.batches:g} times its recipe, for {listed(base.dishes)}.{have}"
            subject = "" if base.is_dish else base.name  # The dish of that name may be off while the base is wanted.
            yield act("prep", priority="medium", text=text, why=why, subject=subject)


def _awaited(dish: Dish, use: Consumption) -> str:
    """What the plan buys that lets all of a dish's pre-orders be made. Empty if no purchase does."""
    now, after = (shares(use, bought).get(item_key(dish.name)) for bought in (frozenset[str](), purchases(use)))
    if not now or (after and after.portions < dish.pre_ordered):
        return ""
    return all_of(name.lower() for name in now.short_of if supplies(use)[name].is_being_bought)


def _pre_orders(block: MenuBlock, use: Consumption) -> Iterator[Action]:
    """Every dish that is pre-ordered is named, whether it can be made or not."""
    ordered = [dish for dish in block.prep if dish.pre_ordered]
    short = {dish.name: _awaited(dish, use) for dish in ordered if _falls_short(dish)}
    if ahead := [dish for dish in ordered if dish.possible != 0 or short[dish.name]]:
        counts = (
            f"{f'{one.possible} of the ' * (short.get(one.name) == '')}{one.pre_ordered} {one.name}" for one in ahead
        )
        text = f"Set aside the pre-orders: {listed(counts, len(ahead))}."
        for dish in ordered:
            if food := short.get(dish.name):
                some = f"only {dish.possible}" if dish.possible else "none"
                text += f" You can make {some} of the {dish.name} until you have more {food}."
            elif dish not in ahead:
                text += f" The {dish.pre_ordered} {dish.name} cannot be made."
        doubted = {name for allergy in allergies_in(use.snapshot) for name in allergy.pre_ordered}
        if unsure := [one.name for one in ahead if one.name in doubted]:
            text += f" Ask first about {listed(unsure, len(unsure))}, because of that table's allergy or diet."
        if ordered_earlier(use.snapshot):
            text += " A party that comes before the service has pre-ordered too: see the watch-outs."
        why = "They are part of the numbers on the prep list."
        if any(order.unread for _, order in use.pre_orders):
            why += " More was pre-ordered that is not read as a dish: see the watch-outs."
        yield act("prep", priority="high", text=text, why=why)
    for dish in filter(_falls_short, ordered):
        item = next(item for item in use.items if item.name == dish.name)
        is_shared = not use.snapshot.is_out(dish.name) and (Pot(use).most(item) or 0) > (dish.possible or 0)
        unless = f", unless you get more {short[dish.name]} before service" if short[dish.name] else ""
        why = f"They ordered {dish.pre_ordered}, and {'its share of ' * is_shared}the stock makes {dish.possible}."
        parties = (Party(one.at, one.size) for one, order in use.pre_orders if order.portions.get(item.key))
        whom = all_of(f"the {party.label}" for party in parties)
        made = f"only {dish.possible} of the {dish.pre_ordered}" if dish.possible else "none"
        text = f"Ring {whom} about the pre-ordered {dish.name}{unless}. As things stand, {made} can be made."
        yield act("confirm", priority="high", text=text, why=why, subject=dish.name)


def _together(dishes: Sequence[Dish], use: Consumption) -> list[Dish]:
    """The first few that the stock makes in full, all at once and beside the other dishes' pre-orders."""
    pot, items, found = Pot(use), {item.name: item for item in use.items}, list[Dish]()
    for item in items.values():
        if ordered := use.ordered_ahead[item.key]:
            pot.take(item, ordered)
    for dish in dishes:
        more = (dish.portions if use.snapshot.service.is_lean else dish.portions_high) - dish.pre_ordered
        if len(found) < MOST_NAMED and pot.take(items[dish.name], more):
            found.append(dish)
    return found


def _best_sellers(block: MenuBlock, use: Consumption) -> Iterator[Action]:
    forecast, is_lean, drinks = use.forecast, use.snapshot.service.is_lean, drinks_in(use)
    held_back = {dish.name for dish in (*block.avoid, *(dish for dish in block.ease if dish.ingredient))}
    # A dish with only its pre-orders to make is set aside already.
    food = [dish for dish in block.prep if dish.name not in drinks and dish.portions > dish.pre_ordered]
    cookable = [dish for dish in food if dish.name not in held_back]
    if first := _together([dish for dish in cookable if dish.batches] or ([] if held_back else cookable), use):
        first.sort(key=lambda one: -(one.portions if is_lean else one.portions_high))
        counts = listed((f"{one.portions if is_lean else one.portions_high:,} {one.name}" for one in first), MOST_NAMED)
        passed = [dish for dish in food if dish not in first and dish.portions > first[-1].portions]
        ordered = " and pre-orders" if any(one.pre_ordered for one in first) else ""
        among = " of those that have a recipe" if passed else ""
        among = " of those that the stock allows" if any(one.batches for one in passed) else among
        why = f"Your best sellers{ordered}{among}, "
        usual = forecast.covers if is_lean else forecast.high
        booked = ["the bookings' needs"] if use.ordered_ahead or use.extra_covers > 0 else []
        why += f"enough for {listed(([plural(usual, forecast.noun)] if usual or not booked else []) + booked)}."
        why += " Make more only as it sells." if is_lean else ""
        yield act(
            "prep", priority="medium", text=f"Prep first for {counts}.", why=why, about=tuple(one.name for one in first)
        )
        is_rush = use.snapshot.service.focus == "rush" and any(one.at_peak for one in first)
        if is_rush and forecast.peak_hour and forecast.peak_covers < forecast.covers + max(0, use.extra_covers):
            ready = max(forecast.peak_hour, use.snapshot.service.starts, key=minute_of)
            counts = listed((f"{one.at_peak:,} {one.name}" for one in first if one.at_peak), MOST_NAMED)
            besides = ", besides the pre-orders" if use.ordered_ahead else ""
            text = f"Of the prep, have {counts} on the line by {ready:%H:%M}{besides}."
            why = "That is the rush's busiest hour."
            yield act("pace", priority="medium", text=text, why=why, at=ready)
