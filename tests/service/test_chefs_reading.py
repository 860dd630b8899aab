"""What a chef would find wrong in a brief, and a manager in an answer."""

from dataclasses import replace
from datetime import time, timedelta
from types import SimpleNamespace

import pytest

from household.accounts import acting_owner
from restaurant.feedback.topics import complaints_in
from restaurant.organisations import membership
from restaurant.planning.allergies import read_note
from restaurant.planning.complaints import INCOMPLETE, briefing, complaint_block, for_the_brief, hear_guests
from restaurant.planning.evaluation import evaluate
from restaurant.planning.gathering import without_one_off
from restaurant.planning.needs import portion_needs
from restaurant.records.books import Books
from restaurant.records.changes import add_records
from restaurant.records.kinds import (
    Feedback,
    ItemSales,
    MenuItem,
    Procedure,
    Reservation,
    SaleLine,
    StockItem,
    Supplier,
)
from tests.service.test_chat_lookups import asker
from tests.service.test_supply import dish, selling


def test_drinks_are_made_to_order(friday):
    coffee = replace(dish("Flat White", "150 ml milk"), category="Hot drinks")
    plan, _ = evaluate(selling(friday, coffee, dish("Toast", "80 g bread"), stock=()))
    assert ([one.name for one in plan.menu.prep], plan.menu.to_order) == (["Toast"], ("Flat White",))
    assert [one.about for one in plan.doing("prep")] == [("Toast",)]


def test_a_large_party_moves_the_peak(friday):
    for noun in ("covers", "orders"):
        trade = replace(friday.trade, noun=noun, arrivals=((18, 2.0), (19, 10.0), (20, 9.0)))
        usual = replace(friday, trade=trade, bookings=())
        plan, critique = evaluate(replace(usual, bookings=(Reservation(friday.service.day, 14, time(20, 30)),)))
        assert evaluate(usual)[0].forecast.peak_hour == time(19)
        assert (plan.forecast.peak_hour, plan.forecast.peak_party) == (time(20), 14)
        assert [one.at for one in plan.doing("pace") if "breaks" in one.text] == [time(19)]
        assert not [one for one in critique.breaches if one.check == "traceable"] and not critique.mended
        assert noun == "orders" or round(sum(one.covers for one in plan.forecast.hours)) == plan.forecast.covers


def test_a_dish_that_is_off_names_all_that_it_lacks(friday):
    stock = (StockItem("Leeks", 0, "kg"), StockItem("Potatoes", 0, "kg"))
    snapshot = replace(selling(friday, dish("Soup", "100 g leeks", "100 g potatoes")), stock=stock)
    plan, _ = evaluate(replace(snapshot, service=replace(friday.service, focus="make_do")))
    assert [one.why for one in plan.doing("avoid")] == ["No usable leeks in stock. It will also need more potatoes."]


def test_a_dish_that_waits_for_a_delivery_is_not_pushed(friday):
    stock = (StockItem("Leeks", 0, "kg", supplier="Farm", pack_size=500),)
    snapshot = selling(friday, dish("Soup", "100 g leeks"), stock=stock, suppliers=(Supplier("Farm", "Fri", 0),))
    plan, _ = evaluate(snapshot)
    assert (plan.menu.avoid, plan.menu.push) == ((), ())


def test_the_person_with_an_allergy_is_not_read_as_a_food():
    assert read_note("One diner allergic to sesame") == (("sesame",), ())


def test_a_question_is_not_answered_with_its_neighbour(services):
    org = membership.find_or_create(services.db, "Inn", acting_owner(services.db))
    books, today = Books(services.db, org.id), org.profile.today()
    add_records(books, [SaleLine(today - timedelta(ago), "Fish Pie", 2, amount=20) for ago in range(1, 70)])
    add_records(books, [MenuItem("Pie", 5), MenuItem("Fish Pie", 10), MenuItem("Beef Stew", 12)])
    add_records(books, [StockItem("Beef", 3, "kg", unit_cost=9, pack_size=2.5)])
    add_records(books, [Supplier("Hill Farm", "Mon"), Supplier("Quay Traders", "Tue")])
    add_records(books, [Feedback("Fine.", today, 4, "Just Eat"), Feedback("Poor.", today, 1, "Google")])
    add_records(books, [Reservation(today, 5, time(19), name="Okoro"), Reservation(today, 2, time(20), name="Bell")])
    ask = asker(services, org)
    assert ask("bookings", "when is Okoro's table").startswith("Under that name")
    assert ask("bookings", "when are the Okoros in").startswith("Under that name")
    assert "Fish Pie has no recipe" in ask("allergens", "are there nuts in the pie")
    assert "Hill Farm" in ask("supplier", "when does the meat man come")
    assert INCOMPLETE in ask("complaints", "complaints on Just Eat")
    assert ask("takings", "takings last week compared with the week before").startswith("This compares")
    assert ask("sellers", "best pie").startswith("Fish Pie sold the most")
    assert "Fish Pie: 2 sold" in ask("sold", "how many pies yesterday")
    assert "9.00 for 1 kg" in ask("price", "what do we pay for beef")
    assert "packs of 2.5 kg" in ask("stock_value", "pack size of beef")
    monday = ask("supplier", "who delivers on Mondays")
    assert ("Hill Farm" in monday, "Quay" in monday) == (True, False)
    assert "4.0 out of 5" in ask("rating", "rating on Just Eat")
    assert ask("rating", "rating on Deliveroo").startswith("I cannot narrow")


@pytest.mark.parametrize(
    ("text", "rating", "topics"),
    [
        ("I said I was allergic to sesame, yet the salad came with sesame seeds on top.", None, ["food safety"]),
        ("I am allergic to eggs, but the pasta came with no egg and was lovely.", None, []),
        ("We both had an upset stomach the next day.", 3, ["food safety"]),
        ("I had been ill and your soup cheered me up.", 5, []),
        ("Nice room, but I was sick after the oysters.", 4, ["food safety"]),
        ("Our old local was always slow.", 5, []),
        ("Forgot my coat and they posted it to me.", None, []),
        ("I am still waiting for a reply.", None, []),
        ("Ordered the platter and got heaps of lamb.", None, []),
        ("We were 15 minutes late and they held the table.", None, []),
        ("We ordered the tofu and got beef.", None, ["wrong order"]),
    ],
)
def test_what_guests_write_is_sorted_by_what_they_mean(text, rating, topics):
    assert [one.topic for one in complaints_in(text, rating)] == topics


@pytest.mark.parametrize("rating", [None, 1, 3])
@pytest.mark.parametrize(
    "text",
    [
        "We were both sick all night after the mussels.",
        "Not long after eating, my son became quite unwell.",
        "Lovely staff, but the pie left me feeling queasy.",
        "I have never been so ill.",
        "My husband ended up in hospital.",
    ],
)
def test_a_report_of_illness_gets_the_food_safety_action(friday, text, rating):
    finder = SimpleNamespace(method="words", similar=lambda *_: [])
    voices = hear_guests([Feedback(text, friday.today, rating=rating, id="1")], [], finder)
    block = complaint_block(replace(friday, voices=voices))
    assert block.actions[0].subject == "food safety" and "the guest who was ill" in block.actions[0].text
    assert block.notes == ("Trivet matched no procedure to these complaints. One of yours may still fit.",)


@pytest.mark.parametrize(
    "text",
    ["We are all sick of waiting.", "Nobody was ill.", "I was not sick.", "He was so ill-mannered.", "So ill be back."],
)
def test_other_talk_of_illness_is_not_about_food_safety(text):
    assert "food safety" not in [one.topic for one in complaints_in(text)]


def test_the_brief_quotes_safety_and_says_what_it_left_out(friday):
    texts = ["There was a hair in my pie.", "Overpriced.", "The box had split open.", "A lovely evening."]
    feedback = [Feedback(text, friday.today, id=str(place)) for place, text in enumerate(texts)]
    finder = SimpleNamespace(method="words", similar=lambda *_: [])
    plan, critique = evaluate(replace(friday, voices=hear_guests(feedback, [], finder)))
    assert "at least 2 complained" in plan.complaint.summary
    assert [one.quote for one in plan.complaint.unsorted] == ["The box had split open."]
    assert list(for_the_brief(plan.complaint)) == [
        "A guest wrote: “There was a hair in my pie.”",
        f"Guests also complained of price. {INCOMPLETE} The run's page has 1 more that may complain.",
    ]
    assert critique.verdict == "approved"


@pytest.mark.parametrize(
    ("said", "told", "named"),
    [("There was a hair in my pie.", "their hair", []), ("The chicken was raw inside.", "Probe cooked", ["The grill"])],
)
def test_a_briefing_and_its_procedure_speak_of_the_complaint(said, told, named):
    procedures = [Procedure("Food safety", "Log the fridges.", id="a"), Procedure("The grill", "Bin undercooked meat.")]
    finder = SimpleNamespace(method="words", similar=lambda *_: [])
    (theme,) = hear_guests([Feedback(said, id="1")], procedures, finder).themes
    assert told in briefing(theme).text and "allergies" not in briefing(theme).text
    assert [one.title for one in theme.procedures] == named


def test_brackets_that_say_who_is_allergic_are_not_a_food():
    assert read_note("Egg allergy (our son, 4)") == (("eggs",), ())
    assert read_note("Sesame (severe)") == (("sesame",), ())
    assert read_note("Allergy (zorbleberry)")[1]


def test_a_dish_whose_name_has_the_allergen_is_never_cleared(friday):
    menu = (dish("Toast", "80 g bread"), MenuItem("Soup"), dish("Prawn Rice", "90 g rice"))
    booking = Reservation(friday.service.day, 2, time(19), note="Prawn allergy", pre_order="2 Prawn Rice")
    plan, _ = evaluate(replace(selling(friday, *menu, stock=()), bookings=(booking,)))
    assert plan.reservation.allergies[0].unchecked == ("Prawn Rice", "Soup")
    assert "Ask first about Prawn Rice" in next(one.text for one in plan.doing("prep") if one.priority == "high")


def test_portions_share_a_lemon():
    (need,) = portion_needs(dish("Madras", "10 ml lemon juice"), [StockItem("Lemons", 15, "piece")])
    assert need.name == "Lemons" and 0.15 < need.amount < 0.35


@pytest.mark.parametrize("line", ["400 g tomato puree", "1 tbsp tomato puree"])
def test_a_stock_item_in_the_recipes_own_words_is_found_at_any_amount(line):
    (need,) = portion_needs(dish("Madras", line), [StockItem("Tomato puree", 7, "kg")])
    assert (need.name, need.on_hand) == ("Tomato puree", 7)


def test_one_freak_day_does_not_set_a_dishes_rate(friday):
    def sold(*daily):
        return ItemSales("skewer", "Skewer", "", sum(daily), None, sum(daily) / 100, daily)

    week = (1, 0, 0, 0, 0, 0, 0)
    calm = without_one_off(sold(*week, 40, 0, 1))
    assert (calm.per_cover, max(calm.daily), calm.quantity) == (pytest.approx(0.03), 1, 42)
    assert all(without_one_off(sold(*daily)).had_one_off for daily in ((*week, 40), (40, *week), (*[3] * 30, 40)))
    launch, weekly = (0,) * 7 + (40, 1, 1), (30, *week, 40, 0, 0)
    for daily in (launch, weekly, (*week, 8, 0, 0), (*week, 40, 12, 9), ()):
        assert without_one_off(sold(*daily)) == sold(*daily)
    trade = replace(friday.trade, mix=(calm,), mix_covers=(10,) * 10)
    plan, _ = evaluate(replace(friday, trade=trade))
    assert any("one-off" in note and "Skewer" in note for note in plan.menu.risks)
