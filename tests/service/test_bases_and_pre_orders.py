"""Bases and pre-orders, as a kitchen writes them and asks about them."""

from dataclasses import replace
from datetime import date, time, timedelta

import pytest

from household.accounts import acting_owner
from kitchen.recipe import Recipe
from restaurant.chat.periods import read_when
from restaurant.organisations import membership
from restaurant.organisations.profile import Profile
from restaurant.planning.allergens import contents_of
from restaurant.planning.allergies import read_note
from restaurant.planning.blocks import ComplaintBlock, Party, ReservationBlock
from restaurant.planning.complaints import INCOMPLETE
from restaurant.planning.evaluation import evaluate
from restaurant.planning.parties import pre_order_of
from restaurant.planning.supply import delivery_doubt
from restaurant.records.books import Books
from restaurant.records.changes import add_records
from restaurant.records.kinds import MenuItem, Reservation, SaleLine, StockItem, dishes_by_key
from tests.service.test_chat_lookups import asker
from tests.service.test_supply import dish, selling
from tests.support.known_runs import store_run

GRAVY = Recipe("Gravy", ("2 kg onions", "1 l water"), ("Blend the gravy.",), yields="3 l")
MENU = dishes_by_key(
    [MenuItem(name) for name in ("Peshwari Naan", "Keema Naan", "Keema Rice", "Tarka Dall", "Beef", "Hot Lamb Pie")]
)


def tags(line, *stock):
    contents = contents_of(dish("Curry", line, bases=(GRAVY,)), stock)
    return contents.contains | contents.may_contain


def test_a_base_is_judged_by_its_recipe_unless_it_is_bought():
    assert "gluten" not in tags("200 ml gravy") | tags("200 ml gravy", StockItem("Gravy", 1, "l"))
    assert "gluten" in tags("200 ml gravy", StockItem("Gravy", 1, "l", supplier="Deli"))
    assert "gluten" in tags("200 ml gravy (shop-bought)")
    assert "milk" in tags("200 ml gravy, whisked with butter")


@pytest.mark.parametrize(
    ("text", "portions"),
    [
        ("8 peshwari", {"peshwari naan": 8}),
        ("two tarka dal and three HLP", {"tarka dall": 2, "hot lamb pie": 3}),
        ("3 keema", {}),
        ("2 beer", {}),
        ("hot", {}),
    ],
)
def test_a_short_name_is_read_only_when_one_dish_fits(text, portions):
    order = pre_order_of(Reservation(date(2025, 1, 1), 9, pre_order=text), MENU)
    assert (order.portions, len(order.guessed), bool(order.unread)) == (portions, len(portions), not portions)


def test_a_party_that_pre_orders_only_sides_is_still_prepped_for(friday):
    dishes = (replace(dish("Stew", "200 g beef"), price=14), MenuItem("Roll", 1))

    def planned(pre_order):
        party = Reservation(friday.service.day, 20, time(19), pre_order=pre_order)
        trade = replace(friday.trade, noun="orders")
        snapshot = selling(replace(friday, trade=trade), *dishes, bookings=(party,), stock=(StockItem("Roll", 500),))
        return {one.name: one for one in evaluate(snapshot)[0].menu.prep}

    assert planned("20 rolls")["Stew"].portions == planned("")["Stew"].portions
    assert planned("20 stew")["Stew"].portions < planned("")["Stew"].portions + 20
    assert planned("20 rolls")["Roll"].pre_ordered == 20


def test_a_table_with_an_allergy_is_asked_about_a_pre_order_that_was_not_read(friday):
    party = Reservation(friday.service.day, 4, time(19), note="Nut allergy - carries an EpiPen", pre_order="7 korma")
    plan, critique = evaluate(
        selling(friday, dish("Lamb Korma", "9 g almonds"), MenuItem("Veg Korma"), bookings=(party,))
    )
    (warning,) = plan.doing("allergy")
    assert "pre-order of “7 korma”" in warning.why and "Nothing was checked" not in warning.why
    assert not critique.breaches


def test_who_has_an_allergy_and_how_badly_is_no_food():
    assert read_note("Egg allergy - 6 year old") == (("eggs",), ())
    assert read_note("Allergy: severe, kiwi") == (("kiwi",), ())


def test_a_base_that_is_also_a_dish_says_that_the_amounts_add_up(friday):
    gravy = dish("Gravy", *GRAVY.ingredients)
    plan, _ = evaluate(selling(friday, dish("Curry", "200 ml gravy", bases=(GRAVY,)), gravy))
    assert "on top of" in next(one.text for one in plan.doing("prep") if one.text.startswith("Make gravy"))


def test_nothing_is_weighed_for_a_dish_that_is_off(friday):
    stock = (StockItem("Leeks", 0, "kg"), StockItem("Potatoes", 0.05, "kg"))
    snapshot = selling(friday, dish("Soup", "100 g leeks", "100 g potatoes"), stock=stock)
    plan, _ = evaluate(replace(snapshot, service=replace(friday.service, focus="make_do")))
    assert plan.doing("avoid") and not plan.doing("count")


def test_a_delivery_on_a_public_holiday_is_doubted():
    assert "Thu 25 Dec is Christmas Day" in delivery_doubt(date(2025, 12, 25), Profile(country="GB"))
    assert "closed on Mon 22 Dec" in delivery_doubt(date(2025, 12, 22), Profile(closed_days=(0,)))
    assert not delivery_doubt(date(2025, 12, 23), Profile(country="GB"))


def test_paper_says_that_complaints_are_missed_however_full_it_is(services, person):
    org = membership.create(services.db, "Inn", person("ana").user)
    room = ReservationBlock(parties=tuple(Party(time(19), size, "Cake") for size in range(1, 13)))
    run = store_run(services.db, org, reservation=room, complaint=ComplaintBlock(entries=3))
    page = person("ana").client.get(f"/service/runs/{run.id}/brief").text
    assert f"in the order and prep sheet. {INCOMPLETE}</p>" in page


def test_the_chat_knows_bases_and_compares_weekdays(services):
    org = membership.find_or_create(services.db, "Inn", acting_owner(services.db))
    books, today = Books(services.db, org.id), org.profile.today()
    days = [today - timedelta(ago) for ago in range(1, 29)]
    add_records(books, [dish("Curry", "200 ml gravy", bases=(GRAVY,)), MenuItem("Onion Rings")])
    add_records(books, [StockItem("Onions", 5, "kg")])
    add_records(books, [SaleLine(day, "Curry", 2 + day.weekday(), amount=10 + day.weekday()) for day in days])
    ask = asker(services, org)
    assert "Gravy, for 3 l: 2 kg onions" in ask("recipe", "what goes in the gravy")
    assert "Gravy is in Curry" in ask("recipe", "which dishes use the gravy")
    assert "Gravy is in Curry" in ask("recipe", "what uses the gravy")
    assert "2 kg onions" in ask("recipe", "how many onions go in the gravy")
    assert "2 kg onions" in ask("stock_level", "how many onions are in the gravy")
    assert ask("trend", "is Monday busier than Friday").startswith("Fridays are busier than Mondays")
    assert len(read_when("was monday busier than friday", today)[1].mentions) == 2
