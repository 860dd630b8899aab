"""The look-ups, against a restaurant whose facts are worked out another way."""

import json
import re
from dataclasses import replace
from datetime import date, timedelta

import pytest
from click.testing import CliRunner

from benchmarks import trattoria
from household.accounts import acting_owner
from ops.cli import cli
from restaurant.chat.agent import Desk
from restaurant.chat.answers.catalogue import LOOKUPS, look_up
from restaurant.chat.markdown import to_text
from restaurant.organisations import membership
from restaurant.records.books import Books
from restaurant.records.changes import add_records
from restaurant.records.kinds import DayCovers, Feedback, MenuItem, SaleLine, StockItem
from tests.support.known_runs import store_run

ASKED = {
    "takings_yesterday": ("takings", "yesterday"),
    "takings_last_week": ("takings", "last week"),
    "covers_last_friday": ("covers", "last Friday"),
    "orders_yesterday": ("orders", "yesterday"),
    "risotto_yesterday": ("sold", "risotto yesterday"),
    "best_seller": ("sellers", "best"),
    "worst_seller": ("sellers", "worst"),
    "quietest_day": ("weekday", "quietest"),
    "peak_hour": ("hour", "busiest"),
    "price": ("price", "sea bass"),
    "best_margin": ("margin", "best"),
    "risotto_allergens": ("allergens", "risotto"),
    "booked_today": ("bookings", "tonight"),
    "allergies": ("booking_notes", "allergies"),
    "no_shows": ("lost_bookings", "no-shows yesterday"),
    "low_now": ("stock_now", "low"),
    "expiring": ("expiring", "soon"),
    "delivery_days": ("supplier", "Bella Dairy"),
    "forecast": ("forecast", "tomorrow"),
    "rating": ("rating", "average"),
    "praise": ("praise", "like"),
    "parking": ("feedback", "about parking"),
    "fire": ("procedure", "fire alarm"),
}


@pytest.fixture
def org(services):
    return membership.find_or_create(services.db, "Inn", acting_owner(services.db))


def asker(services, org):
    desk = Desk(services.db, services.settings, services.models, org)

    def ask(lookup, text):
        found = look_up(replace(desk.reader.read(text), lookups=(lookup,)), desk.evidence)
        return to_text(found.text, desk.evidence.sources)

    return ask


def test_illness_and_the_dishes_that_were_off_are_understood(services, org):
    day = org.profile.today() - timedelta(3)
    add_records(Books(services.db, org.id), [Feedback("We were both sick all night.", day, rating=1)])
    desk = Desk(services.db, services.settings, services.models, org)

    def ask(text):
        return look_up(desk.reader.read(text), desk.evidence).text

    assert "both sick" in ask("Has anyone said they got ill?") and "both sick" in ask("Were any guests unwell?")
    assert "no finished plan for" in ask("Which dishes were off yesterday?")


def test_each_look_up_gives_its_fact_briefly_and_cites(services, org):
    today = org.profile.today()
    trattoria.fill(Books(services.db, org.id), today)
    ask, facts = asker(services, org), trattoria.facts(today)
    for fact, asked in ASKED.items():
        text = ask(*asked)
        assert re.search(facts[fact], text.lower().replace(",", "")), text
        assert len(text) <= 900 and "[" in text, text
    assert "8 covers" in ask("covers", "lunch on a typical Wednesday")
    assert "Could not be checked: Margherita Pizza, Sea Bass and Tiramisu" in ask(
        "allergens", "which dishes have dairy"
    )
    assert ask("sold", "burgers yesterday").startswith("I could not match “burgers”")
    assert ask("takings", "last quarter").startswith("I did not understand “quarter”")


@pytest.mark.parametrize("is_filled", [False, True])
def test_no_look_up_fails_or_cites_what_it_did_not_read(services, org, is_filled):
    if is_filled:
        trattoria.fill(Books(services.db, org.id), org.profile.today())
        store_run(services.db, org, day=org.profile.today(), low=["Basil"], push=["Tiramisu"])
    ask = asker(services, org)
    for lookup in LOOKUPS:
        for text in ("most", "least risotto last week", "basil tonight at 8", "oleum in 1999"):
            assert (said := ask(lookup, text)) and "no such record" not in said, (lookup, text)


def test_a_gap_is_named_with_what_the_records_do_hold(services, org):
    books, today = Books(services.db, org.id), org.profile.today()
    add_records(books, [DayCovers(today - timedelta(1), 55)])
    add_records(books, [SaleLine(today - timedelta(9), name, 2, amount=10) for name in ("Pie", "Old pie")])
    add_records(books, [MenuItem("Pie", sold_as="Old pie")])
    ask = asker(services, org)
    assert "had 55 covers" in ask("takings", "yesterday")
    assert "Those on record run from" in ask("takings", "three days ago")
    assert "Pie: 4 sold" in ask("sellers", "best")
    assert "It sold for 5.00" in ask("price", "pie")


def test_stock_is_what_is_left_after_the_sales_since_its_count(services, org):
    books, today = Books(services.db, org.id), org.profile.today()
    add_records(books, [StockItem("Cider", 30, counted_on=today - timedelta(3))])
    add_records(books, [SaleLine(today - timedelta(1), "Cider", 12)])
    assert "18 in stock by the sales and deliveries since 30 was counted" in asker(services, org)(
        "stock_level", "cider"
    )


def test_the_command_answers_each_line_and_says_when_it_declines(services, org):
    add_records(Books(services.db, org.id), [MenuItem("Fish_pie *new*", 11.5)])
    result = CliRunner().invoke(
        cli,
        ["service", "ask", "--org", "Inn", "--json"],
        input="How much is the fish pie?\n\nWho wrote Emma?\n",
        env={"TRIVET_DATA_DIR": str(services.settings.data_dir), "TRIVET_WEB": "off"},
    )
    price, blank, other = map(json.loads, result.stdout.splitlines())
    assert (price["text"], price["answered"]) == ("Fish_pie *new* is 11.50. [Menu]", True)
    assert (blank, other["answered"], result.exit_code) == ({"error": "Ask a question."}, False, 1)


def test_a_qualifier_is_followed_declined_or_named(services, org):
    books, friday = Books(services.db, org.id), date(2025, 5, 2)
    sold = [("Pie", "Mains", 3), ("Stew", "Mains", 2), ("Tart", "Puddings", 1), ("Ale", "Drinks", 9)]
    for step in (0, 1):
        day = friday + timedelta(step)
        add_records(books, [SaleLine(day, name, n, amount=10 * n + step, category=kind) for name, kind, n in sold])
    add_records(books, [Feedback("Fine.", friday, 4, "Google"), Feedback("Poor.", friday, 1, "Card")])
    ask = asker(services, org)
    for lookup, text, start in (
        ("takings", "What did we take in May 2025?", "Takings were 304.00"),
        ("takings", "takings at weekends in May 2025", "Takings were 154.00 on Saturdays and Sundays"),
        ("sellers", "What is the best seller?", "Ale sold the most"),
        ("sellers", "What is the best selling dish?", "Pie sold the most"),
        ("sellers", "Which main sells worst?", "Stew sold the least"),
        ("rating", "What is our Google rating?", "The average rating on Google is 4.0"),
        ("takings", "How much did Priya sell?", "I cannot narrow that by “priya”"),
        ("takings", "takings without drinks", "I cannot narrow that by “without”"),
        ("takings", "takings in cash", "I cannot narrow that by “in cash”"),
        ("takings", "days when we took over £200", "I cannot narrow that by “over 200”"),
        ("sold", "How many pies were sent back?", "I cannot narrow that by “sent back”"),
        ("takings", "takings in the first week of May", "I did not understand “first week”"),
        ("takings", "takings on 2 May 2025 in 2025", "I did not understand which days"),
        ("takings", "What were the garden takings?", "This takes no account of “garden”."),
    ):
        assert ask(lookup, text).startswith(start), text
