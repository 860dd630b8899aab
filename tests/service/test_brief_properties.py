"""What a chef checks in a brief, on restaurants drawn by a seed. The sums are the test's own."""

import re
from collections import Counter
from datetime import time, timedelta
from io import BytesIO

import pytest
from openpyxl import load_workbook

from restaurant.organisations.profile import Organisation
from restaurant.planning.brief import Brief
from restaurant.planning.brief_workbook import workbook
from restaurant.planning.consumption import consumption
from restaurant.planning.evaluation import evaluate
from restaurant.planning.rations import purchases, shares
from restaurant.planning.scoring import marks_against
from restaurant.planning.supply import supplies
from tests.service.made_up_kitchens import ALLERGIES, BASE, IN_BASE, made_up_kitchen

SEEDS = range(60)
GRAM = 0.002


class Reading:
    def __init__(self, seed):
        self.snapshot, self.recipes = made_up_kitchen(seed)
        self.plan, self.critique = evaluate(self.snapshot)
        self.brief = Brief(self.snapshot.service, self.plan, self.critique, ())
        self.day, self.menu, self.orders = self.snapshot.service.day, self.plan.menu, self.plan.inventory.restock
        self.stock = {item.name: item for item in self.snapshot.stock}
        self.supplies = supplies(consumption(self.snapshot, self.plan.forecast))
        self.have = Counter({name: one.available for name, one in self.supplies.items()})
        self.bought = self.have + Counter(
            {
                one.name: one.amount
                for one in self.orders
                if one.for_service and self.have[one.name] <= self.supplies[one.name].line.on_hand + GRAM
            }
        )
        self.ordered = Counter()
        for booking in self.snapshot.bookings:
            if booking.stands and booking.at >= time(18):
                for count, name in re.findall(r"(\d+) (\w+ Plate)", booking.pre_order):
                    self.ordered[name] += int(count)

    def named(self, *kinds):
        return {name for action in self.plan.doing(*kinds) for name in action.subjects}

    def foods(self, dish):
        own = self.recipes.get(dish, {})
        return {*own, *(IN_BASE if BASE in own else ())}

    def takes(self, portions):
        """By food. The base that is in stock goes first."""
        total = Counter()
        for dish, count in portions.items():
            total.update({food: amount * count for food, amount in self.recipes.get(dish, {}).items()})
        litres = max(0, total.pop(BASE, 0) - self.have[BASE])
        total.update({food: amount * litres for food, amount in IN_BASE.items()})
        return total

    def makes(self, portions, stock=None, slack=GRAM):
        return all(amount <= (stock or self.have)[food] + slack for food, amount in self.takes(portions).items())


def counts_in(text):
    return {name: int(count) for count, name in re.findall(r"(\d+)(?: of the \d+)? (\w+ Plate)", text)}


def nothing_is_both_bought_and_spare(read):
    assert not {one.name for one in read.orders} & read.named("use_up", "skip_order")
    for dish in read.menu.push:
        for order in (one for one in read.orders if one.name == dish.ingredient):
            assert not order.for_service and order.ending and "in stock ends" in order.aside
            assert not order.needed_by or order.needed_by > order.ending[0].use_by
    assert not [
        one for one in read.critique.breaches if one.check in ("contradiction", "traceable", "restock", "stock")
    ]
    assert not [line for line in read.critique.mended if "no figure supports" in line or "goes against" in line]


def what_is_pushed_can_be_served(read):
    assert not read.named("push", "price") & read.named("avoid", "ease")
    for action in read.plan.doing("push", "price"):
        assert read.makes(read.ordered & Counter({action.subject: 99}) + Counter([action.subject]))
        for booking in (one for one in read.snapshot.bookings if one.stands and one.note):
            if action.subject not in read.recipes or ALLERGIES[booking.note] in read.foods(action.subject):
                assert f"party of {booking.size} at {booking.at:%H:%M}" in action.text


def stock_near_its_date_is_pushed_first(read):
    ending = {name for name, one in read.supplies.items() if one.line.ending}
    plain = [dish for dish in read.menu.push if not dish.ingredient]
    assert not [dish for dish in plain if ending & set(read.recipes.get(dish.name, ())) - {BASE}]
    assert list(read.menu.push[len(read.menu.push) - len(plain) :]) == plain


def rations_fit_the_stock(read):
    off, shared = read.named("avoid"), {}
    for ration in read.menu.rations:
        shared |= dict(ration.portions)
        users = {dish.name for dish in read.brief.prep if ration.name in read.recipes.get(dish.name, ())}
        assert users <= set(dict(ration.portions))
    assert read.makes(shared) and not off & shared.keys()
    assert all(dish.possible == shared[dish.name] for dish in read.brief.prep if dish.name in shared)
    for action in read.plan.doing("ease"):
        assert counts_in(action.text).items() <= shared.items()
    for dish in read.recipes:
        assert dish in off or read.makes({dish: 1})
        served = {name: min(count, shared.get(name, count)) for name, count in read.ordered.items() if name not in off}
        assert dish not in off or not read.makes({**served, dish: 1}, slack=0)


def every_pre_order_is_accounted_for(read):
    aside = "".join(one.text for one in read.plan.doing("prep") if one.text.startswith("Set aside"))
    rung, listed = read.named("confirm"), counts_in(aside.partition(".")[0])
    for dish, count in read.ordered.items():
        assert dish in aside or (not aside and dish in rung)
        assert listed.get(dish) == count or dish in rung
    assert read.makes({dish: count for dish, count in listed.items() if dish not in rung})
    assert read.makes(listed, read.bought)


def purchases_agree_with_the_prep_list(read):
    prep = {dish.name: dish for dish in read.menu.prep}
    for action in (one for one in read.plan.doing("prep") if one.text.startswith("Prep first")):
        counts, is_lean = counts_in(action.text), read.snapshot.service.is_lean
        assert counts == {name: prep[name].portions if is_lean else prep[name].portions_high for name in counts}
        assert read.makes(counts)
    listed = (*read.menu.prep, *read.menu.avoid)
    busy = read.takes(dict.fromkeys(read.menu.to_order, 1) | {one.name: one.portions_high for one in listed})
    for order in (one for one in read.orders if one.for_service):
        line = read.supplies[order.name].line
        assert line.on_hand + order.amount >= line.need - GRAM
        assert line.need <= busy[order.name] * 1.25 + GRAM or "The prep list takes" in order.reason or read.have[BASE]
    if read.snapshot.service.focus != "make_do":
        assert read.makes(read.ordered, read.bought)
        # The list rounds each dish, so it may be half a portion of each above the forecast.
        assert read.makes({name: one.portions - 0.5 for name, one in prep.items()}, read.bought)


def bases_fit_the_stock_and_the_prep_list(read):
    for base in read.menu.bases:
        litres = 0.001 if base.unit == "ml" else 1
        now = base.make_without if base.awaits else base.make
        for made, stock in ((now, read.have), (base.make, read.bought)):
            assert all(made * litres * amount <= stock[food] + GRAM * 3 for food, amount in IN_BASE.items())
        listed = sum(
            read.recipes.get(dish.name, {}).get(BASE, 0) * min(dish.portions, dish.possible or 0)
            for dish in read.brief.prep
        )
        assert base.awaits or base.make * litres + read.have[BASE] >= listed - 0.011
        for action in (one for one in read.plan.doing("prep") if one.subject == base.name):
            assert base.written in action.text and base.caveat in action.text


def dates_and_amounts_are_the_records(read):
    for name, supply in read.supplies.items():
        lots = {lot.use_by: lot.quantity for lot in read.stock[name].held}
        said = [one.reason for one in supply.orders] + [
            risk for risk in read.plan.inventory.risks if name.lower() in risk
        ]
        said += [one.why for one in read.plan.doing("use_up") if one.subject == name]
        for amount, day in re.findall(
            r"([\d.]+) kg (?:will not be sold )?by (?:its date, )?(\d+) March", " ".join(said)
        ):
            assert 0 < float(amount) <= lots[read.day.replace(day=int(day))] + 0.051
        assert all(lot.use_by >= read.day and lot.quantity <= lots[lot.use_by] + GRAM for lot in supply.line.ending)
        past = {day: amount for day, amount in lots.items() if day and day < read.day}
        if not read.stock[name].counted_on:
            assert supply.line.on_hand == pytest.approx(sum(lots.values()) - sum(past.values()), abs=GRAM)
            assert (name in read.named("discard")) == bool(past)
        for action in (one for one in read.plan.doing("discard") if one.subject == name):
            assert f"dated {max(past):%-d %B} or earlier" in action.text
    for action in read.plan.doing("restock"):
        assert float(re.search(r": ([\d.]+) kg", action.text)[1]) == action.amount


def orders_can_be_placed(read):
    suppliers = {one.name: one for one in read.snapshot.suppliers}
    for order in read.orders:
        item, supplier = read.stock[order.name], suppliers.get(order.supplier)
        if order.supplier and item.pack_size:
            assert order.amount == pytest.approx(order.packs * item.pack_size)
            assert order.in_packs == f"{order.packs} × {item.pack_size:g} kg"
        if supplier:
            assert f"{order.arrives:%a}" in supplier.delivery_days
            assert read.snapshot.today <= order.order_by == order.arrives - timedelta(supplier.lead_days)
            assert not order.for_service or order.arrives <= read.day
            assert ("You are closed on" in order.reason) == (
                order.arrives.weekday() in read.snapshot.profile.closed_days
            )
        heaviest = max(amounts.get(order.name, 0) for amounts in read.recipes.values())
        assert order.amount >= min(0.45, 10 * heaviest) - GRAM
        assert not (order.for_service and read.snapshot.service.focus == "make_do")


def a_dish_with_nothing_to_sell_is_stopped(read):
    said = " ".join(one.text for one in read.plan.doing("ease"))
    stops = re.findall(r"Take no new orders for ([^.]+)\.", said)
    shared = {name: count for ration in read.menu.rations for name, count in ration.portions}
    stopped = {name for stop in stops for name in re.findall(r"\w+ Plate", stop)}
    assert stopped == {name for name, count in shared.items() if count <= read.ordered[name]}
    assert all(dish.name in stopped for dish in read.brief.prep if dish.possible == dish.pre_ordered < dish.portions)
    assert "others" not in said
    assert stopped | {dish.name for dish in read.menu.avoid} == {
        n for _, names in read.brief.off_the_menu for n in names
    }
    for stop in stops:
        for name in re.findall(r"\w+ Plate", stop):
            causes = [one.name.lower() for one in read.menu.rations if name in dict(one.portions)]
            assert all(food in stop for food in causes) and ("until" in stop) == (len(causes) == 1)


def what_brings_a_dish_back_is_all_named(read):
    for action in read.plan.doing("avoid"):
        named = Counter({food: 1000 for food in read.stock if food.lower() in action.text})
        assert all(read.makes({dish: 1}, read.have + named) for dish in action.subjects)
    for action in (one for one in read.plan.doing("confirm") if one.subject in read.recipes):
        parties = [one for one in read.snapshot.bookings if one.stands and action.subject in one.pre_order]
        assert all(f"party of {one.size} at {one.at:%H:%M}" in action.text for one in parties if one.at >= time(18))


def a_base_names_all_that_it_waits_for(read):
    """With only the foods that its words name, the stock makes what was held back."""
    use = consumption(read.snapshot, read.plan.forecast)
    for base in (one for one in read.menu.bases if one.awaits):
        named = frozenset(food for food in read.stock if food.lower() in base.caveat)
        assert named == set(base.awaits) and ("until you have" in base.caveat) == (len(named) == 1)

        def litres(bought):
            shared = shares(use, bought)
            return sum(
                read.recipes.get(item.name, {}).get(BASE, 0)
                * min(use.expected[item.key], shared[item.key].portions if item.key in shared else 999)
                for item in use.items
            )

        in_litres = 0.001 if base.unit == "ml" else 1
        assert litres(purchases(use) - named) <= base.make_without * in_litres + read.have[BASE] + 0.011
        assert litres(named) >= litres(purchases(use)) - 0.011


def warnings_and_the_critic_agree_with_the_figures(read):
    for risk in read.plan.inventory.risks:
        if found := re.match(r"Check the delivery of (.+) before service: .* cannot be made", risk):
            assert not read.supplies[found[1].capitalize()].line.on_hand
    coming = {one.name for one in read.orders if one.for_service}
    for mark in marks_against(read.plan, read.snapshot, ()):
        if mark.advice.endswith("in before service."):
            assert coming and {food for food in read.stock if food.lower() in mark.advice} <= coming


CHECKS = (
    a_dish_with_nothing_to_sell_is_stopped,
    what_brings_a_dish_back_is_all_named,
    a_base_names_all_that_it_waits_for,
    warnings_and_the_critic_agree_with_the_figures,
    nothing_is_both_bought_and_spare,
    what_is_pushed_can_be_served,
    stock_near_its_date_is_pushed_first,
    rations_fit_the_stock,
    every_pre_order_is_accounted_for,
    purchases_agree_with_the_prep_list,
    bases_fit_the_stock_and_the_prep_list,
    dates_and_amounts_are_the_records,
    orders_can_be_placed,
)


@pytest.fixture(scope="module")
def readings():
    return {seed: Reading(seed) for seed in SEEDS}


@pytest.mark.parametrize("check", CHECKS)
def test_a_chef_finds_no_fault(readings, check):
    for seed, read in readings.items():
        try:
            check(read)
        except AssertionError as error:
            raise AssertionError(f"Seed {seed}: {error}") from error


def test_the_seeds_reach_the_hard_cases(readings):
    said = " ".join(f"{one.text} {one.why}" for read in readings.values() for one in read.plan.actions)
    hard = ("serve at most", "until you have more", "pre-orders take the", "Use up", "Order no more", "It sells the")
    hard += ("Take no new orders", "is short of", "the rest waits for", "also needs", "Ring the party")
    assert [words for words in (*hard, "but not to the", "You are closed on", " onwards") if words not in said] == []


def test_a_freak_order_hardly_moves_a_need(readings):
    freaks = {seed: read for seed, read in readings.items() if any(one.had_one_off for one in read.snapshot.trade.mix)}
    assert len(freaks) > 10
    for seed, read in list(freaks.items())[:12]:
        calm = {line.name: line.need for line in evaluate(made_up_kitchen(seed, freak=False)[0])[0].inventory.needs}
        assert all(line.need <= calm[line.name] * 1.25 + 0.1 for line in read.plan.inventory.needs)
        assert any("one-off" in risk for risk in read.menu.risks)


def test_the_sheet_has_the_figures_of_the_actions(readings):
    waiting = [read for read in readings.values() if any(base.awaits for base in read.menu.bases)]
    for read in waiting[:2]:
        org = Organisation(id="inn", name="Inn", profile=read.snapshot.profile)
        book = load_workbook(BytesIO(workbook(read.brief, org)))
        rows = {name: list(book[name].iter_rows(min_row=5, values_only=True)) for name in ("Bases", "Orders")}
        assert [(row[1], row[6]) for row in rows["Bases"]] == [(base.make, base.caveat) for base in read.menu.bases]
        assert {(one.subject, one.amount) for one in read.plan.doing("restock")} <= {row[1:3] for row in rows["Orders"]}
    assert waiting
