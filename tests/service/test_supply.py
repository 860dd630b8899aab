"""Needs, bases, lots and orders, on figures that can be checked by hand."""

from dataclasses import replace
from datetime import time, timedelta

import pytest

from kitchen.recipe import Recipe
from restaurant.planning.allergies import read_note
from restaurant.planning.brief import Brief
from restaurant.planning.evaluation import evaluate
from restaurant.planning.parties import pre_order_of
from restaurant.planning.snapshot import Actual
from restaurant.records.kinds import (
    Delivery,
    ItemSales,
    LinkedRecipe,
    Lot,
    MenuItem,
    Reservation,
    StockItem,
    Supplier,
    dishes_by_key,
)

GRAVY = Recipe("Onion gravy", ("1 kg onions", "100 g spice paste"), (), yields="2 l")
PASTE = Recipe("Spice paste", ("400 g garlic",), (), yields="500 g")


def dish(name, *lines, bases=()):
    return MenuItem(name, 10, linked=LinkedRecipe(name, Recipe(name, lines, ()), 1, bases))


def selling(snapshot, *dishes, each=0.5, **changes):
    mix = tuple(ItemSales(one.key, one.name, "", each * 1000, None, each) for one in dishes)
    return replace(snapshot, menu=dishes, trade=replace(snapshot.trade, mix=mix), **{"bookings": (), **changes})


def days(snapshot, count):
    return snapshot.service.day + timedelta(count)


def test_a_long_menu_needs_no_more_than_one_dish_that_sells_as_much(friday):
    many = selling(friday, *(dish(f"Curry {n}", "200 g ground beef") for n in range(50)), each=0.01)
    one = selling(friday, dish("Curry", "200 g ground beef"))
    (long_plan, _), (short_plan, _) = evaluate(many), evaluate(one)
    beef = long_plan.inventory.needs[0]
    assert (beef.expected, beef.need) == (8, short_plan.inventory.needs[0].need)
    assert beef.low < 8 < beef.need < 12
    assert len(long_plan.menu.prep) == 50


def test_an_ingredient_whose_sales_swing_has_the_wider_band(friday):
    def need(*daily):
        mix = (replace(friday.trade.mix[0], daily=daily),)
        trade = replace(friday.trade, mix=mix, mix_covers=(100,) * 4)
        return evaluate(replace(friday, trade=trade, bookings=()))[0].inventory.needs[0].need

    assert need(50, 50, 50, 50) == pytest.approx(evaluate(friday)[0].forecast.high * 0.1)
    assert need(20, 80, 20, 80) > need(50, 50, 50, 50) + 4


def test_bases_are_prepped_inner_first_and_what_is_made_already_spares_its_ingredients(friday):
    pie = dish("Pie", "100 ml onion gravy", bases=(GRAVY, PASTE))
    plan, critique = evaluate(selling(friday, pie, stock=(StockItem("Onions", 9, "kg"),)))
    assert [(one.name, one.expected, one.unit) for one in plan.menu.bases] == [
        ("Spice paste", 200, "g"),
        ("Onion gravy", 4, "l"),
    ]
    assert {one.name: one.expected for one in plan.inventory.needs} == {"Onions": 2, "Garlic": 160}
    assert critique.breaches == ()
    ready, _ = evaluate(selling(friday, pie, stock=(StockItem("Onions", 0, "kg"), StockItem("Onion gravy", 9, "l"))))
    assert ([one.make for one in ready.menu.bases], ready.menu.avoid, ready.inventory.restock) == ([0], (), ())
    bought, _ = evaluate(selling(friday, pie, stock=(StockItem("Onion gravy", 1, "l", supplier="Deli"),)))
    assert (bought.menu.bases, [one.name for one in bought.inventory.shortages]) == ((), ["Onion gravy"])


@pytest.mark.parametrize("line", ["5 g parsley, to garnish", "5 g parsley (optional)", "5 g parsley or dill"])
def test_a_dish_stays_on_without_its_garnish_or_with_an_alternative(friday, line):
    stock = (StockItem("Parsley", 0, "g"), StockItem("Dill", 900, "g"), *friday.stock)
    plan, critique = evaluate(selling(friday, dish("Soup", "100 g carrots", line), stock=stock))
    assert (plan.menu.avoid, plan.menu.ease, critique.costs.lost_share) == ((), (), 0)
    assert evaluate(selling(friday, dish("Soup", "5 g parsley"), stock=stock))[0].menu.avoid


def test_nothing_is_called_spare_that_a_dish_with_no_recipe_may_use(friday):
    stock = (StockItem("Carrots", 7, "kg", use_by=friday.today), StockItem("Rice", 50, "kg", 2))
    soup = dish("Soup", "100 g carrots")
    known, unsure = (evaluate(selling(friday, soup, *more, stock=stock))[0] for more in ((), [MenuItem("Stew")]))
    assert [(one.name, one.spare) for one in (*known.inventory.spoilage, *known.inventory.overstock)] == [
        ("Carrots", 3),
        ("Rice", 50),
    ]
    assert (unsure.inventory.spoilage, unsure.inventory.overstock, unsure.inventory.unknown) == ((), (), ("Stew",))


def test_pre_orders_large_parties_and_a_new_dish_reach_the_prep_list(friday):
    def prep(*bookings, menu=friday.menu):
        orders = replace(friday, bookings=bookings, menu=menu, trade=replace(friday.trade, noun="orders"))
        plan, critique = evaluate(orders)
        assert critique.breaches == ()
        return {one.name: one.portions for one in plan.menu.prep}, " ".join(plan.menu.risks)

    party = Reservation(friday.today, 20, time(19))
    assert prep()[0] == {"Burger": 40, "Soup": 20}
    assert prep(party)[0] == {"Burger": 44, "Soup": 22}
    assert prep(replace(party, status="waitlist", pre_order="20 Soup"))[0] == prep()[0]
    assert prep(replace(party, note="Birthday. Pre-order: 12 x soups and 8 burger"))[0] == {"Burger": 48, "Soup": 32}
    assert "“3 Lobster”" in prep(replace(party, pre_order="Soup x 20; 3 Lobster"))[1]
    new = prep(menu=(*friday.menu, MenuItem("Tart", expected=9), MenuItem("Till button")))[0]
    assert (new["Tart"], "Till button" in new) == (8, False)


def test_a_button_that_never_sold_is_no_weak_dish(friday):
    plan, _ = evaluate(replace(friday, menu=(*friday.menu, MenuItem("Delivery charge"))))
    assert [one.name for one in plan.menu.weak] == ["Soup"]


def test_an_old_lot_does_not_take_a_fresh_one_with_it(friday):
    beef = friday.stock[0].holding([Lot(20, days(friday, 4)), Lot(0.2, days(friday, -1))])
    plan, _ = evaluate(replace(friday, stock=(beef, friday.stock[1])))
    assert [(one.spare, one.on_hand) for one in plan.inventory.expired] == [(0.2, 20)]
    assert (plan.menu.avoid, plan.inventory.shortages) == ((), ())


def steady(friday, beef, *suppliers, ago=0, **changes):
    """Every day uses 10 kg of beef, and Friday's service 8 of them."""
    trade = replace(friday.trade, ahead=tuple(Actual(days(friday, n), 100) for n in range(1, 15)))
    stock = (replace(friday.stock[0], **{"reorder_level": None, "use_by": None, "supplier": "Farm", **beef}),)
    return replace(
        friday, trade=trade, stock=stock, suppliers=suppliers, bookings=(), today=days(friday, -ago), **changes
    )


def test_an_order_is_whole_packs_and_lasts_until_the_next_delivery(friday):
    farm = Supplier("farm", "Tue, Sat", 1)
    plan, critique = evaluate(steady(friday, {"quantity": 12, "pack_size": 5}, farm))
    (sheet,) = plan.inventory.purchase_orders
    (order,) = sheet.lines
    assert (sheet.order_by, sheet.arrives, order.lasts_until) == (friday.today, days(friday, 1), days(friday, 4))
    # Saturday, Sunday and Monday take 30 kg, and more if they are busy.
    assert (order.amount, order.packs, order.cost, critique.breaches) == (35, 7, 350, ())
    coming = (Delivery(days(friday, 1), "Ground beef", 7, "case"),)
    assert not evaluate(steady(friday, {"quantity": 12, "pack_size": 5}, farm, deliveries=coming))[0].inventory.restock


def test_a_dish_comes_off_only_if_no_delivery_can_come_in_time(friday):
    in_time, critique = evaluate(steady(friday, {"quantity": 0}, Supplier("Farm", "Fri", 2), ago=2))
    assert (in_time.menu.avoid, in_time.inventory.restock[0].arrives, critique.verdict) == (
        (),
        friday.today,
        "approved",
    )
    late, critique = evaluate(steady(friday, {"quantity": 0}, Supplier("Farm", "Fri", 2), ago=1))
    assert [(one.supplier, one.arrives) for one in late.inventory.restock] == [("", None), ("Farm", days(friday, 7))]
    assert ([one.name for one in late.menu.avoid], critique.verdict) == (["Burger"], "rejected")


def test_a_dated_count_is_run_down_by_the_trade_expected_before_the_service(friday):
    plan, _ = evaluate(steady(friday, {"quantity": 30, "counted_on": days(friday, -1)}, ago=1))
    assert plan.inventory.needs[0].on_hand == 30 - 9 - 2


@pytest.mark.parametrize("suppliers", [(), (Supplier("Farm", "Sat", 1),)])
def test_nothing_is_both_ordered_and_used_up(friday, suppliers):
    snapshot = steady(friday, {"quantity": 14, "use_by": friday.today, "reorder_level": 20}, *suppliers)
    plan, critique = evaluate(snapshot)
    brief = Brief(snapshot.service, plan, critique, ())
    assert (bool(brief.orders), bool(plan.doing("use_up"))) == (bool(suppliers), not suppliers)
    assert (critique.breaches, critique.costs.waste) == ((), 60)


def test_the_days_until_the_supplier_comes_are_bridged(friday):
    plan, critique = evaluate(steady(friday, {"quantity": 23}, Supplier("Farm", "Tue", 1)))
    assert [one.text for one in plan.doing("restock")] == ["Buy ground beef for Sun 13 Apr onwards: 15 kg."]
    assert (critique.breaches, "Burger" in [one.name for one in plan.menu.push]) == ((), False)


def test_a_service_with_no_trade_still_orders_for_the_days_after(friday):
    snapshot = steady(friday, {"quantity": 12, "reorder_level": 1}, Supplier("Farm", "Tue, Sat", 1))
    plan, critique = evaluate(replace(snapshot, service=replace(friday.service, starts=time(14), ends=time(16))))
    assert (plan.forecast.high, plan.inventory.overstock, critique.breaches) == (0, (), ())
    assert [(one.amount, one.for_service) for one in plan.inventory.restock] == [(27, False)]


def test_a_dish_whose_ingredient_is_to_be_bought_comes_off_only_if_that_fails(friday):
    snapshot = steady(friday, {"quantity": 0}, Supplier("Farm", "Tue", 1))
    assert evaluate(snapshot)[0].doing("avoid")[0].text == "86 Burger, unless you can get ground beef before service."
    plan, _ = evaluate(replace(snapshot, service=replace(friday.service, focus="make_do")))
    assert plan.doing("avoid")[0].text == "86 Burger until you have ground beef again."
    assert plan.doing("restock")[0].why.startswith("There will not be enough for Sat 12 Apr, and Farm cannot")


def test_only_the_old_lot_is_said_to_be_close_to_its_date(friday):
    lots = (Lot(14, friday.today), Lot(2, days(friday, 9)))
    beef = {"quantity": 16, "use_by": friday.today, "lots": lots}
    plan, _ = evaluate(steady(friday, beef, Supplier("Farm", "Sat", 1)))
    assert plan.inventory.restock[0].reason.endswith("Of what is on the shelf, use 14 kg by 11 April.")
    assert plan.inventory.restock[0].aside == "14 kg in stock ends Fri 11"
    assert "Watch the date on the ground beef: use 14 kg by 11 April." in plan.inventory.risks


def test_a_shop_is_not_asked_for_a_few_grams(friday):
    def planned(grams):
        return evaluate(steady(friday, {"quantity": grams, "unit": "g", "pack_size": 500}, Supplier("Farm", "Tue", 1)))[
            0
        ]

    assert [one.amount for one in planned(37_750).doing("restock")] == [500]
    assert planned(37_996).doing("restock") == []
    assert any("short of ground beef on Mon 14 Apr" in risk for risk in planned(37_996).inventory.risks)


def test_a_base_is_not_made_for_a_dish_that_is_off(friday):
    pie, mash = (
        dish(name, "100 ml onion gravy", line, bases=(GRAVY,))
        for name, line in (("Pie", "100 g lamb"), ("Mash", "100 g potatoes"))
    )
    snapshot = selling(friday, pie, mash, stock=(StockItem("Lamb", 0, "kg"),))
    (gravy,) = evaluate(replace(snapshot, service=replace(friday.service, focus="make_do")))[0].menu.bases
    assert (gravy.dishes, gravy.expected, gravy.make) == (("Mash",), 4, 4)


def test_a_large_party_is_staffed_for_when_the_till_counts_orders(friday):
    def needed(*bookings):
        plan, _ = evaluate(replace(friday, bookings=bookings, trade=replace(friday.trade, noun="orders")))
        return sum(crew.needed for crew in plan.reservation.crew)

    assert needed(Reservation(friday.today, 60, time(19))) > needed(Reservation(friday.today, 4, time(19))) == needed()


def test_a_pre_order_may_give_the_words_of_a_dish_in_another_order(friday):
    menu = dishes_by_key([MenuItem(name) for name in ("Madras - Lamb", "Egg Rice Bowl", "Rice Egg Bowl")])
    order = pre_order_of(Reservation(friday.today, 9, pre_order="8 Lamb Madras, 2 bowl egg rice"), menu)
    assert (order.portions, order.unread) == ({MenuItem("Madras - Lamb").key: 8}, ("2 bowl egg rice",))


@pytest.mark.parametrize(
    ("note", "read"),
    [
        ("Reacts badly to prawns", (("crustaceans",), ())),
        ("Peanuts - severe", (("peanuts",), ())),
        ("Gluten", (("gluten",), ())),
        ("G/F", (("gluten",), ())),
        ("1 x coeliac, 1 x veggie", (("vegetarian", "gluten"), ())),
        ("Severe mobility problems", None),
        ("Loves the peanuts at the bar", None),
    ],
)
def test_an_allergy_is_heard_without_the_word(note, read):
    assert read_note(note) == read


def test_dishes_that_are_off_name_all_that_they_lack_and_hold_back_their_base(friday):
    pie = dish("Pie", "100 g lamb", "50 g leeks", "100 ml onion gravy", bases=(GRAVY,))
    chop = dish("Chop", "200 g lamb", "100 ml onion gravy", bases=(GRAVY,))
    mash = dish("Mash", "100 ml onion gravy", bases=(GRAVY,))
    stock = tuple(StockItem(name, 0, "kg", supplier="Farm") for name in ("Lamb", "Leeks"))
    plan, critique = evaluate(selling(friday, pie, chop, mash, stock=stock, suppliers=(Supplier("Farm", "Tue", 1),)))
    assert plan.doing("avoid")[0].text.endswith("get lamb before service. Pie also needs leeks.")
    base = plan.menu.bases[0]
    assert base.make_without == pytest.approx(base.make / 3, abs=0.5)
    assert plan.doing("prep")[0].text.endswith(
        f"Make only {base.make_without:g} l at first: the rest waits for more lamb and leeks."
    )
    assert not [one for one in critique.breaches if "trace" in str(one).lower()]


def test_the_pre_order_of_a_party_that_comes_just_before_the_service_is_not_lost(friday):
    early, later = (
        Reservation(day=friday.service.day, size=2, at=at, pre_order="2 Pie") for at in (time(17, 45), time(19))
    )
    plan, critique = evaluate(selling(friday, dish("Pie", "10 g ground beef"), bookings=(early, later)))
    assert "before the service: “2 Pie”, pre-ordered by the party of 2 at 17:45." in plan.menu.risks[0]
    assert any("pre-orders: 2 Pie. A party that comes before" in one.text for one in plan.doing("prep"))
    assert critique.breaches == ()


@pytest.mark.parametrize(("left", "warnings"), [(0, 1), (0.1, 0)])
def test_a_garnish_with_no_amount_is_named_when_it_is_out(friday, left, warnings):
    stock = (*friday.stock, StockItem("Parsley", left, "kg"))
    plan, _ = evaluate(selling(friday, dish("Pie", "100 g ground beef", "parsley, to garnish"), stock=stock))
    assert sum(risk.startswith("No parsley to use for Pie") for risk in plan.inventory.risks) == warnings
    assert not plan.menu.avoid


def test_a_dish_that_sells_as_well_as_a_best_seller_is_not_weak(friday):
    plan, _ = evaluate(selling(friday, dish("Pie", "100 g ground beef"), dish("Soup", "50 g carrots")))
    assert plan.menu.weak == ()
    assert [one.name for one in evaluate(friday)[0].menu.weak] == ["Soup"]
