from dataclasses import replace
from datetime import date, datetime, time, timedelta

import pytest

from restaurant.feedback.retrieval import full_text_matches
from restaurant.forecasting import Backtest
from restaurant.organisations.profile import Profile
from restaurant.planning.complaints import complaint_block, hear_guests
from restaurant.planning.demand import forecast_block
from restaurant.planning.evaluation import evaluate
from restaurant.planning.scenarios import RunRequest, resolve
from restaurant.planning.snapshot import Changes, Trade
from restaurant.records.kinds import Feedback, Procedure, StockItem
from trivet.errors import BadInput

FRIDAY_NOON = datetime.fromisoformat("2025-04-11T12:00+00:00")


def with_trade(snapshot, **changes):
    return replace(snapshot, trade=replace(snapshot.trade, **changes))


@pytest.mark.parametrize(
    ("scenario", "hour", "day"), [("friday_rush", 12, 11), ("friday_rush", 23, 18), ("weekday_lunch", 12, 16)]
)
def test_the_default_date_is_the_next_such_service(scenario, hour, day):
    assert resolve(RunRequest(scenario), Profile(), FRIDAY_NOON.replace(hour=hour)).day == date(2025, 4, day)


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        (("brunch",), "no scenario"),
        (("friday_rush", "2025-02-30"), "not a date"),
        (("friday_rush", "0001-01-01"), "years"),
        (("custom", "", "25:00"), "not a time"),
        (("custom", "", "20:00", "18:00"), "end after"),
        (("custom", "", "6:00", "9:00"), "opening hours"),
        (("custom", "2025-04-14"), "closed on Mondays"),
    ],
)
def test_a_bad_request_names_its_fault(asked, reason):
    with pytest.raises(BadInput, match=reason):
        resolve(RunRequest(*asked), Profile(closed_days=(0,)), FRIDAY_NOON)


def test_the_forecast_is_cut_to_the_services_hours(friday):
    block = forecast_block(friday)
    # The party of 20 comes at 19:00, with half of the other 60.
    assert (block.day_covers, block.covers, block.peak_hour, block.peak_covers) == (100, 80, time(19), 50)
    assert block.low < 85 * 0.8
    assert block.high > 120 * 0.8


def test_the_gate_says_what_it_needs(friday):
    gated = {
        "no sales or covers": replace(friday, trade=Trade()),
        "has 9 open days": with_trade(friday, history_days=9),
        "31 days before": with_trade(friday, recent=friday.trade.recent[:10]),
        "off by 90%": with_trade(friday, backtest=Backtest(28, 0.9, 0.9)),
        "no trade on a Friday": with_trade(friday, recent=tuple(d for d in friday.trade.recent if d.day.weekday() < 4)),
    }
    for reason, snapshot in gated.items():
        assert forecast_block(snapshot).status == "stopped"
        assert reason in forecast_block(snapshot).summary


def test_tables_turn_and_staff_follow_the_covers(friday):
    room = evaluate(friday)[0].reservation
    assert (room.booked, room.walk_ins, room.peak_booked, room.turns) == (24, 56, 20, 1.3)
    assert 40 <= room.peak_seated < 60
    assert room.slots[-1].seated == 0
    assert [(crew.role, crew.needed) for crew in room.crew] == [("Servers", 4), ("Cooks", 3)]


def test_a_takeaway_with_only_sales_gets_a_plan_in_orders(friday):
    bare = replace(with_trade(friday, noun="orders"), profile=Profile(), bookings=(), menu=(), stock=())
    plan, critique = evaluate(bare)
    assert critique.verdict == "approved"
    assert [block.status for block in plan.blocks.values()] == ["ok", "no_data", "no_data", "ok", "no_data"]
    assert plan.reservation.occupancy is None
    assert critique.costs.sales is None
    assert not any("cover" in action.text + action.why or "seat" in action.text for action in plan.actions)
    assert critique.dimensions.evidence < evaluate(friday)[1].dimensions.evidence


def test_a_shortage_is_measured_at_the_top_of_the_band(friday):
    plan, _ = evaluate(replace(friday, bookings=(), stock=(replace(friday.stock[0], quantity=9), friday.stock[1])))
    [beef] = plan.inventory.shortages
    assert beef.expected < 9 < beef.need
    assert beef.short == pytest.approx(beef.need - 9)
    assert (plan.inventory.restock[0].name, plan.inventory.restock[0].priority) == ("Ground beef", "high")
    assert [(dish.name, dish.possible) for dish in plan.menu.ease] == [("Burger", 45)]
    assert [dish.name for dish in plan.menu.push] == ["Soup"]


def test_dates_and_overstock_are_seen(friday):
    beef, carrots = friday.stock
    day = friday.service.day
    stock = (replace(beef, use_by=day - timedelta(1)), replace(carrots, use_by=day), StockItem("Rice", 50, "kg", 2))
    plan, _ = evaluate(replace(friday, stock=stock))
    found = (plan.inventory.expired, plan.menu.avoid, plan.inventory.spoilage, plan.inventory.overstock)
    assert [[one.name for one in each] for each in found] == [["Ground beef"], ["Burger"], ["Carrots"], ["Rice"]]
    assert [(action.subject, action.amount) for action in plan.doing("price")] == [("Soup", -0.1)]


def test_costs_add_up_and_follow_changes(friday):
    costs = evaluate(friday)[1].costs
    assert (costs.sales, costs.food, costs.labour) == (40 * 20 + 20 * 8, 40 * 6 + 20 * 2, 4 * (4 * 15 + 3 * 18))
    assert costs.margin == 960 - 280 - 456
    assert evaluate(friday, Changes(covers=40))[1].costs.sales == 480
    assert evaluate(friday, Changes(out_of_stock=("carrots",)))[1].costs.sales_at_risk == 160


class ByWords:
    method = "full-text"
    similar = staticmethod(full_text_matches)


def test_a_recurring_complaint_comes_with_its_evidence(friday):
    said = [("The soup was cold.", 2), ("Lovely night. My fries were cold.", 5), ("Cold soup again.", 200)]
    feedback = [Feedback(text, friday.today - timedelta(ago), 2, id=str(ago)) for text, ago in said]
    procedures = [
        Procedure("Cash", "Count the till.", id="a"),
        Procedure("Hot plates", "Never serve cold food.", id="b"),
    ]
    block = complaint_block(replace(friday, voices=hear_guests(feedback, procedures, ByWords())))
    [theme] = block.themes
    assert [quote.quote for quote in theme.quotes] == ["The soup was cold.", "My fries were cold."]
    assert [quote.feedback_id for quote in theme.similar] == ["200"]
    assert "Hot plates" in block.actions[0].text


def test_a_queue_at_closing_time_is_not_counted_as_served(friday):
    early_close = replace(friday, service=replace(friday.service, ends=time(20)))
    plan, _ = evaluate(early_close, Changes(covers=5000))
    assert plan.reservation.seatable <= 60 * 3  # two sittings, and a last one at the close


def test_a_plan_says_what_it_takes_for_granted(friday):
    plan, _ = evaluate(friday, Changes(covers=10))
    assert "24 guests are booked: this holds only if 14 of them stay away." in plan.reservation.risks
    assert "the 20 covers expected earlier in the day" in evaluate(friday)[0].inventory.notes[0]


@pytest.mark.parametrize("hours", [{"ends": "17:00"}, {"starts": "22:30"}])
def test_one_typed_time_cannot_turn_a_preset_into_a_day_long_service(hours):
    with pytest.raises(BadInput, match="must end after it starts"):
        resolve(RunRequest("friday_rush", **hours), Profile(), datetime.fromisoformat("2025-04-11T09:00"))
