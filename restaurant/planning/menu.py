"""The menu_intelligence node: what sells, and what to prep, push, ease back and take off."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from restaurant.planning.actions import Action
from restaurant.planning.allergies import except_to, not_for
from restaurant.planning.base_prep import bases_to_prep
from restaurant.planning.blocks import Dish, ForecastBlock, MenuBlock, Party, Ration
from restaurant.planning.consumption import Consumption, consumption
from restaurant.planning.demand import GUESTS_AN_ORDER
from restaurant.planning.needs import not_stocked
from restaurant.planning.parties import pre_order_text
from restaurant.planning.phrases import all_of, listed, quantity
from restaurant.planning.prepping import drinks_in, ordered_earlier, prepping
from restaurant.planning.rations import Pot, rations, shares
from restaurant.planning.snapshot import Snapshot
from restaurant.planning.standings import Standing, standings
from restaurant.planning.supply import SLACK, supplies
from restaurant.records.kinds import item_key

SHOWN, MOST_PUSHED = 5, 3
RARE = 3
DISCOUNT = 0.1
BUSY_DAY = 0.15
NOT_PREPPED = "Not on the prep list, since it is not read as a dish:"
COMES_EARLIER = "Not on the prep list, since the party comes before the service:"
act = partial(Action, node="menu_intelligence")


def menu_block(snapshot: Snapshot, forecast: ForecastBlock) -> MenuBlock:
    use = consumption(snapshot, forecast)
    everything = standings(use)
    sold = sorted((one for one in everything if one.dish.sold), key=lambda one: -one.dish.sold)
    avoid = tuple(_avoided(one, use) for one in everything if one.is_out)
    if not sold and not any(one.dish.portions for one in everything):
        summary = "No sales name their items, so there is nothing to rank."
        return MenuBlock(status="no_data", summary=summary, avoid=avoid, actions=tuple(take_off(avoid, use)))
    shown = min(SHOWN, math.ceil(len(sold) / 2))
    pushed, made = (
        _to_push(everything, use),
        [one for one in everything if one.dish.pre_ordered or not one.is_bought_in],
    )
    drinks = drinks_in(use)
    ahead = {one.dish.name for one in made if (one.dish.pre_ordered if one.dish.name in drinks else one.dish.portions)}
    behind = [one for one in sold[shown:] if one.dish.sold < sold[shown - 1].dish.sold]
    block = MenuBlock(
        items=len(sold),
        rarely_sold=sum(one.dish.sold < RARE for one in sold),
        top=tuple(one.dish for one in sold[:shown]),
        weak=tuple(one.dish for one in behind if one.on_menu and one.item.expected is None)[::-1][:SHOWN],
        push=tuple(_pushed(one, use) for one in pushed),
        ease=tuple(_eased(one, snapshot) for one in everything if _needs_easing(one)),
        avoid=avoid,
        prep=tuple(one.dish for one in made if one.dish.name in ahead),
        bases=bases_to_prep(use),
        rations=rations(use),
        pre_ordering=tuple(Party(one.at, one.size) for one, order in use.pre_orders if order.portions),
        to_order=tuple(
            one.dish.name for one in made if one.dish.portions_high and not (one.dish.name in ahead or one.is_out)
        ),
    )
    offers = tuple(_offers(block.push, use))
    return replace(
        block,
        summary=_summary(block),
        strategy=_strategy(block, snapshot, forecast, offers),
        risks=tuple(_watch_outs(everything, use)),
        notes=tuple(_notes(everything, use)),
        actions=(*take_off(avoid, use), *_steering(block, use), *prepping(block, use), *offers),
    )


def _needs_easing(one: Standing) -> bool:
    """A dish that uses up stock is worth selling even at a thin margin."""
    if one.is_short:
        return not one.is_out and one.dish.portions_high > 0
    return not one.is_out and one.dish.portions > 0 and one.is_thin and not one.uses_up


def _minutes(one: Standing) -> int | None:
    return one.item.linked.recipe.minutes if one.item.linked else None


def _to_push(everything: Sequence[Standing], use: Consumption) -> list[Standing]:
    """Dishes that guests already like and the stock can bear: first those that save waste, then the best earners.

    While anything is short, a dish with no recipe is not pushed, since it may need that very thing.
    """
    focus = use.snapshot.service.focus
    is_lean = focus == "make_do" or any(one.is_short or one.is_out for one in everything)
    able = [
        one
        for one in everything
        if one.on_menu and (one.dish.portions or (one.uses_up and one.dish.portions_high))
        if one.is_known or not is_lean
        if not (one.is_thin or one.is_out or one.is_short or one.is_tight)
    ]
    liked = [one for place, one in enumerate(able) if place < max(MOST_PUSHED, len(able) * 2 // 3) or one.uses_up]
    liked.sort(key=lambda one: (-(one.dish.margin or 0), -(one.dish.price or 0) * one.dish.sold))
    if focus == "quick":
        liked.sort(key=lambda one: _minutes(one) or math.inf)
    elif focus == "make_do":
        liked.sort(key=lambda one: -(one.dish.possible or 0) / one.dish.portions_high)
    best: dict[str, Standing] = {}
    for one in sorted(liked, key=lambda one: not one.uses_up):
        if one.uses_up or one.dish.price:
            best.setdefault(one.uses_up or one.dish.name, one)
    return list(best.values())[:MOST_PUSHED]


def _pushed(one: Standing, use: Consumption) -> Dish:
    snapshot = use.snapshot
    dish, money = one.dish, snapshot.profile.money
    reasons = []
    if one.uses_up and supplies(use)[one.uses_up].spoiling:
        reasons.append(f"It uses up {one.uses_up.lower()}, close to its date.")
    elif one.uses_up:
        reasons.append(f"It sells the {one.uses_up.lower()} whose date is close.")
    minutes = _minutes(one) if snapshot.service.focus == "quick" else None
    if minutes:
        reasons.append(f"It is among your quickest, at {minutes} minutes by its recipe.")
    elif snapshot.service.focus == "make_do" and dish.possible and not one.uses_up:
        unchecked = listed(not_stocked(use.larder.uses(one.item)))
        aside = f", apart from {unchecked}, which the stock does not list" if unchecked else ""
        reasons.append(f"Its ingredients have stock to spare{aside}.")
    if dish.margin is not None:
        reasons.append(f"Each leaves {money(dish.margin)} after ingredients.")
    elif dish.price:
        reasons.append(f"It sells well: {dish.sold:,} lately, at {money(dish.price)}." if dish.sold else "It is new.")
    reason, parties = " ".join(reasons), not_for(dish.name, snapshot)
    return replace(dish, reason=reason, ingredient=one.uses_up, not_for=parties, minutes=minutes)


def _eased(one: Standing, snapshot: Snapshot) -> Dish:
    dish, money = one.dish, snapshot.profile.money
    if one.is_short:
        reason = f"{one.scarce} may run out. This dish's share of it makes {dish.possible}."
        return replace(dish, reason=reason, ingredient=one.scarce)
    return replace(dish, reason=f"It leaves only {money(dish.margin or 0)} of its {money(dish.price or 0)}.")


def _lacking(dish: str, use: Consumption) -> tuple[str, ...]:
    """Every food that keeps a dish off."""
    share = shares(use).get(item_key(dish))
    return share.lacks if share else ()


def _avoided(one: Standing, use: Consumption) -> Dish:
    reason = "Out of stock."
    if one.scarce:
        some = supplies(use)[one.scarce].available
        food, is_ahead = one.scarce.lower(), use.day > use.snapshot.planned_on
        reason = f"Not enough {food} for a portion." if some else f"No usable {food} in stock."
        if is_ahead:
            reason = f"{'Too little' if some else 'No usable'} {food} expected by then."
        if not Pot(use).lacks(one.item):
            reason = f"The pre-orders take the {food}."
        if supplies(use)[one.scarce].is_being_bought and {*_lacking(one.dish.name, use)} <= {one.scarce}:
            reason += " Off until you buy more."
    return replace(one.dish, reason=reason, ingredient=one.scarce)


def _by_ingredient(dishes: Sequence[Dish]) -> list[list[Dish]]:
    groups: dict[str, list[Dish]] = {}
    for dish in dishes:
        groups.setdefault(dish.ingredient or dish.name, []).append(dish)
    return list(groups.values())


def _also_lacking(group: Sequence[Dish], use: Consumption) -> str:
    """The other foods that these dishes are short of, so that nobody takes one purchase to be enough."""
    names = {dish.name for dish in group}
    also = [
        name.lower()
        for name, one in supplies(use).items()
        if name != group[0].ingredient and one.is_short and names.intersection(one.line.stops)
    ]
    return f" {'Some of these' if group[1:] else 'It'} will also need more {all_of(also)}." if also else ""


def take_off(dishes: Sequence[Dish], use: Consumption) -> Iterator[Action]:
    """One action for all the dishes that lack the same thing."""
    for group in _by_ingredient(dishes):
        first, names = group[0], tuple(dish.name for dish in group)
        gone = [
            name
            for name, one in supplies(use).items()
            if first.ingredient and one.available <= SLACK and set(names) <= set(one.line.stops)
        ]
        food = all_of(dict.fromkeys(name.lower() for name in (first.ingredient, *gone)))
        until = f" until you have {food} again" if food else " until it is restocked"
        if supply := supplies(use).get(first.ingredient):
            more = "more " * (supply.available > SLACK)
            until = f" until you have more {food}" if more else until
            until = f", unless you can get {more}{food} before service" if supply.is_being_bought else until
        why = first.reason + (" The brief lists every dish." if len(names) > SHOWN else "")
        why += _also_lacking(group, use)
        text = f"86 {listed(names, SHOWN)}{until}."
        for name, one in supplies(use).items():
            stopped = [dish for dish in names if name in _lacking(dish, use)]
            if stopped and name not in (first.ingredient, *gone):
                wanted = "more " * (one.available > SLACK) + name.lower()
                text += f" {all_of(stopped)} also {'need' if stopped[1:] else 'needs'} {wanted}."
        yield act("avoid", priority="high", text=text, why=why, subject=first.name, about=names if names[1:] else ())


def recommend(dish: Dish) -> Action:
    text = f"Recommend {dish.name}{except_to(dish.not_for)}"
    return act("push", priority="low", text=text, why=dish.reason, subject=dish.name, not_for=dish.not_for)


def _stops(ration: Ration, use: Consumption) -> Iterator[str]:
    """Name every dish whose share leaves nothing to sell, with all that it is short of."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for name, count in ration.portions:
        if count <= use.ordered_ahead[item_key(name)]:
            groups.setdefault(tuple(sorted(shares(use)[item_key(name)].short_of)), []).append(name)
    for foods, names in groups.items():
        cause = f" until you have more {foods[0].lower()}"
        if foods[1:]:
            cause = f", which {'are' if names[1:] else 'is'} short of {all_of(foods).lower()}"
        yield f"Take no new orders for {all_of(names)}{cause}."


def _hold_back(ration: Ration, use: Consumption) -> Action:
    """The stops come first, since paper cuts a long line short."""
    names, food = tuple(name for name, _ in ration.portions), ration.name.lower()
    said = list(_stops(ration, use))
    if on_sale := [name for name, count in ration.portions if count > use.ordered_ahead[item_key(name)]]:
        if use.snapshot.service.focus == "make_do":
            served = all_of(f"{count:,} {name}" for name, count in ration.portions if count)
            ahead = ", pre-orders included" * any(use.ordered_ahead[item_key(name)] for name in names)
            said.append(f"Ration the {food}: serve at most {served}{ahead}.")
        else:
            said.append(f"Until you have more {food}, don't recommend {all_of(on_sale)}.")
    text = " ".join(said)
    need, available = (quantity(amount, ration.unit) for amount in (ration.need, ration.available))
    why = f"A busy service needs {need}, and there will be about {available}."
    return act("ease", priority="medium", text=text, why=why, subject=names[0], about=names if names[1:] else ())


def _steering(block: MenuBlock, use: Consumption) -> Iterator[Action]:
    # Two foods that stop the very same dishes give the same words, which are said once.
    yield from {action.text: action for action in (_hold_back(one, use) for one in block.rations)}.values()
    for dish in [dish for dish in block.ease if not dish.ingredient][:MOST_PUSHED]:
        yield act("ease", priority="low", text=f"Don't recommend {dish.name}.", why=dish.reason, subject=dish.name)
    yield from map(recommend, block.push)


def special(dish: Dish, cut: float, why: str) -> Action:
    text = f"Offer {dish.name} as the special at {cut:.0%} off{except_to(dish.not_for)}"
    return act("price", priority="low", text=text, why=why, subject=dish.name, amount=-cut, not_for=dish.not_for)


def _offers(pushed: Sequence[Dish], use: Consumption) -> Iterator[Action]:
    """A discount only where it saves waste in a service that is not busy or short of stock anyway."""
    snapshot, forecast = use.snapshot, use.forecast
    cut = min(DISCOUNT, snapshot.profile.max_price_change)
    for dish in [
        dish for dish in pushed if dish.ingredient and dish.margin and supplies(use)[dish.ingredient].spoiling
    ][:1]:
        if cut > 0 and forecast.weekday_effect < BUSY_DAY and snapshot.service.focus in ("", "quick"):
            yield special(dish, cut, f"That helps to sell the {dish.ingredient.lower()} in time.")


def _summary(block: MenuBlock) -> str:
    lines = [f"Best sellers: {listed(dish.name for dish in block.top[:3])}."] if block.top else []
    for label, dishes in (("Push", block.push), ("Ease back on", block.ease), ("Take off", block.avoid)):
        if dishes:
            lines.append(f"{label} {listed(dish.name for dish in dishes)}.")
        if any(dish.not_for for dish in dishes):
            lines.append("Not every table may be offered these: see the allergies.")
    return " ".join(lines)


def _strategy(block: MenuBlock, snapshot: Snapshot, forecast: ForecastBlock, offers: Sequence[Action]) -> str:
    if not block.push:
        return "No promotion: no dish is known to have both a price and the stock to spare."
    if offers:
        return f"{offers[0].text} That sells stock before its date. Keep other prices as they are."
    dish = f"{block.push[0].name} at full price{except_to(block.push[0].not_for)}"
    if forecast.weekday_effect >= BUSY_DAY or snapshot.service.focus in ("rush", "spike"):
        return f"A busy service needs no discount. Suggest {dish}"
    return f"Raise the spend, not the crowd. Suggest {dish}"


def _watch_outs(everything: Sequence[Standing], use: Consumption) -> Iterator[str]:
    for booking in ordered_earlier(use.snapshot):
        party = Party(booking.at, booking.size).label
        yield f"{COMES_EARLIER} “{pre_order_text(booking)}”, pre-ordered by the {party}."
    for booking, order in use.pre_orders:
        if order.unread:
            party, parts = Party(booking.at, booking.size).label, "”, “".join(order.unread)
            yield f"{NOT_PREPPED} “{parts}”, pre-ordered by the {party}."
        if order.guessed:
            taken = listed((f"“{said}” as {name}" for said, name in order.guessed), len(order.guessed))
            yield f"Check the pre-order of the {Party(booking.at, booking.size).label}. The prep takes {taken}."
    if freaks := [one.name for one in use.snapshot.trade.mix if one.had_one_off]:
        names = listed(freaks, SHOWN)
        yield f"Prep and orders leave out one very large day's sales of {names} as a one-off. Add to them if it is not."
    if use.unknown and any(one.is_short or one.is_out for one in everything):
        names = listed(item.name for item in use.unknown)
        yield f"Dishes with no recipe were not checked against what is short: {names}."


def _notes(everything: Sequence[Standing], use: Consumption) -> Iterator[str]:
    if use.large_guests and use.extra_covers > 0:
        rate = f", at {GUESTS_AN_ORDER} guests to an order" if use.forecast.noun == "orders" else ""
        yield f"Prep and needs allow for {use.large_guests} guests in large parties, on top of the usual trade{rate}."
    if any(len(flow.dishes) > 1 for flow in use.flows if flow.high):
        yield "Dishes are seldom all busy at once, so bases and orders can be for less than all the busy portions."
    if not any(one.dish.price for one in everything):
        yield "There are no prices, so dishes are ranked by sales alone. Import the menu to see what to push."
    elif all(one.dish.margin is None for one in everything):
        yield "There are no food costs, so what to push rests on takings, not margin."
    if all(one.dish.possible is None for one in everything):
        yield "No dish is tied to stock, so none was checked for running out."
