"""Allergies, the plans that the critic must refuse, the scenarios, and what a model may add."""

from dataclasses import replace
from datetime import time, timedelta

import pytest

from restaurant.organisations.profile import StaffRole
from restaurant.planning.actions import Action
from restaurant.planning.allergies import read_note
from restaurant.planning.critic import hear_objections, judge, review
from restaurant.planning.evaluation import draft, evaluate
from restaurant.planning.plan import Objection
from restaurant.planning.snapshot import Changes
from restaurant.records.kinds import MenuItem, Reservation
from tests.service.test_supply import PASTE, dish, selling


def checks(plan, snapshot):
    return {breach.check for breach in judge(plan, snapshot).breaches}


@pytest.mark.parametrize(
    ("note", "avoids"),
    [
        ("severe peanut allergy", {"peanuts"}),
        (
            "Birthday cake at 9. One guest is ALLERGIC TO NUTS, sesame & kiwi",
            {"peanuts", "tree nuts", "sesame", "kiwi"},
        ),
        ("1 coeliac, 2 vegans", {"gluten", "vegan"}),
        ("Allergies: prawns", {"crustaceans"}),
        ("dairy-free please; 1 GF", {"milk", "gluten"}),
        ("No eggs", {"eggs"}),
        ("Lactose intolerant. Pre-order: 2 fish pies", {"milk"}),
        ("Carries an EpiPen", set()),
        ("No allergies. Loves the fish", None),
        ("Window table, no rush", None),
    ],
)
def test_a_note_is_read_for_what_to_keep_out(note, avoids):
    read = read_note(note)
    assert (read and set(read[0])) == avoids


@pytest.fixture
def allergic(friday):
    satay = replace(PASTE, title="Satay sauce", ingredients=("300 g peanut butter",))
    menu = (
        dish("Skewers", "40 g satay sauce", bases=(satay,)),
        dish("Salad", "1 carrot", "1 tbsp peanuts, to garnish"),
        dish("Soup", "100 g carrots"),
        dish("Stew", "100 g zorblat"),
        MenuItem("Special", 30),
    )
    early = Reservation(friday.today, 4, time(17, 45), note="Severe peanut allergy")
    book = (early, replace(early, at=time(12), note="Milk allergy"), replace(early, status="cancelled", size=2))
    return selling(friday, *menu, bookings=book)


def test_a_party_seated_before_the_service_has_its_dishes_named_and_is_not_steered_to_them(allergic):
    plan, critique = evaluate(allergic)
    (found,) = plan.reservation.allergies
    assert (found.contains, found.unchecked, found.none_found) == (("Skewers", "Salad"), ("Stew", "Special"), ("Soup",))
    assert plan.actions[0].text == "Mark the ticket of the party of 4 at 17:45: no peanuts."
    pushed = [one.text for one in plan.doing("push")]
    assert pushed[:2] == ["Recommend Soup.", "Recommend Skewers, but not to the party of 4 at 17:45."]
    assert (critique.breaches, critique.mended) == ((), ())


def test_the_critic_refuses_a_plan_that_hides_an_allergy_or_steers_the_table(allergic):
    plan = draft(allergic)
    silent = replace(plan, actions=plan.actions[1:])
    steering = replace(plan, actions=tuple(replace(one, not_for=()) for one in plan.actions))
    assert checks(silent, allergic) == checks(steering, allergic) == {"allergies"}
    assert review(silent, allergic)[0] == plan


def test_a_waiting_party_is_not_shown_as_coming(friday):
    waiting = Reservation(friday.today, 9, time(19), "waitlist", note="Cake")
    room = evaluate(replace(friday, bookings=(waiting,)))[0].reservation
    assert (room.booked, room.risks) == (0, ("Waiting party of 9 at 19:00, only if it gets a table: Cake",))


def test_thirty_cooks_are_refused_for_their_number_and_their_wages(friday):
    critique = evaluate(friday, Changes(staff=(("Cooks", 30),)))[1]
    assert (critique.verdict, {one.check for one in critique.breaches}) == ("revision", {"staffing", "labour"})
    dear = replace(friday.profile, staff=(StaffRole("Cooks", 35, 90, 8),))
    assert "Wages would be 112% of sales" in evaluate(replace(friday, profile=dear))[1].reasons[0]


def test_the_money_and_the_verdict_follow_what_is_out_of_stock(friday):
    critique = evaluate(friday, Changes(out_of_stock=("Ground beef",)))[1]
    costs = critique.costs
    assert (critique.verdict, costs.sales, costs.food, costs.sales_at_risk) == ("rejected", 160, 40, 800)
    assert "for want of ground beef" in critique.reasons[0]


def test_an_old_count_costs_marks_and_then_bars_approval(friday):
    def judged(age):
        counted = (
            replace(one, quantity=900, use_by=None, counted_on=friday.today - timedelta(age)) for one in friday.stock
        )
        return evaluate(replace(friday, stock=tuple(counted)))[1]

    assert judged(1).score > judged(12).score
    assert (judged(12).verdict, [one.check for one in judged(20).breaches]) == ("approved", ["stale"])


def test_waste_and_contradictions_are_caught(friday):
    spoiling = replace(friday, stock=(replace(friday.stock[0], quantity=40, use_by=friday.today), friday.stock[1]))
    plan = draft(spoiling)
    careless = replace(plan, actions=tuple(one for one in plan.actions if one.kind != "use_up"))
    order = Action("order", "inventory", "low", "Order beef.", "Because.", about=("Ground beef",))
    assert (checks(plan, spoiling), checks(careless, spoiling)) == (set(), {"waste"})
    assert checks(replace(plan, actions=(*plan.actions, order)), spoiling) == {"contradiction"}
    assert judge(plan, spoiling).score < evaluate(friday)[1].score


def test_each_scenario_changes_the_plan_within_the_same_hours(friday):
    burger, soup = friday.menu
    quick = replace(soup, linked=replace(soup.linked, recipe=replace(soup.linked.recipe, total_minutes=10)))
    profile = replace(friday.profile, staff=(StaffRole("Cooks", 20, 10, 8),))

    def planned(focus, beef=20):
        stock = (replace(friday.stock[0], quantity=beef), friday.stock[1])
        service = replace(friday.service, focus=focus)
        plan, critique = evaluate(
            replace(friday, service=service, profile=profile, menu=(burger, quick), stock=stock, bookings=())
        )
        assert (critique.breaches, critique.mended) == ((), ())
        return plan

    plain = planned("")
    assert (plain.on_duty("Cooks"), planned("rush").on_duty("Cooks")) == (4, 5)
    assert "Of the prep, have 25 Burger and 13 Soup on the line by 19:00." in [
        one.text for one in planned("rush").actions
    ]
    assert (plain.forecast.covers, planned("spike").forecast.covers) == (80, 96)
    assert [plan.menu.push[0].name for plan in (plain, planned("quick"))] == ["Burger", "Soup"]
    assert planned("quick").doing("prep")[0].text == "Prep first for 40 Burger and 20 Soup."
    assert (len(planned("", 9).doing("restock")), planned("make_do", 9).doing("restock")) == (1, [])
    assert planned("make_do", 9).doing("ease")[0].text == "Ration the ground beef: serve at most 45 Burger."


def test_an_objection_drops_an_action_unless_the_checks_need_it(allergic):
    plan, critique = evaluate(allergic)
    doubted = [plan.doing(kind)[0] for kind in ("allergy", "staff", "push")]
    after, heard = hear_objections(plan, critique, [Objection(one, "No.", "m") for one in doubted], allergic)
    assert (
        [one.upheld for one in heard.objections]
        == [one not in after.actions for one in doubted]
        == [False, False, True]
    )
    assert heard.score < critique.score
