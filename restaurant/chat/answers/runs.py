"""What is planned for a service: its forecast, staff, prep and verdict."""

from dataclasses import asdict
from datetime import date, timedelta

from restaurant.chat.answers.writing import (
    Declined,
    bold,
    bullets,
    handed_to,
    looks_back,
    paragraphs,
    period_of,
    short_day,
    some,
)
from restaurant.chat.evidence import Evidence
from restaurant.chat.markdown import literal
from restaurant.chat.periods import Period, written_day
from restaurant.chat.questions import Question
from restaurant.forecasting import Booking
from restaurant.forecasting import forecast as forecast_days
from restaurant.planning.blocks import ForecastBlock
from restaurant.planning.gathering import BOOKINGS_BACK
from restaurant.planning.phrases import plural
from restaurant.planning.plan import Critique
from restaurant.planning.run import Run
from restaurant.planning.scenarios import overlap
from restaurant.planning.staleness import changed_since

VERDICTS = {"approved": "approved", "revision": "sent back for revision", "rejected": "rejected"}
MOST_DAYS = 14


def forecast_words(block: ForecastBlock) -> str:
    return f"{block.covers} {block.noun} (likely {block.low} to {block.high})"


def run_line(evidence: Evidence, run: Run) -> str:
    if not (run.critic and run.forecast):
        state = f"made no plan. {literal(run.error or run.summary)}" if run.done else "is still being worked out."
        return f"{evidence.cite_run(run)} {state}"
    verdict = f"scored {run.critic.score:.2f} and was {VERDICTS[run.critic.verdict]}"
    return f"{evidence.cite_run(run)} {verdict}, on a forecast of {forecast_words(run.forecast)}."


def critic_notes(critic: Critique) -> list[str]:
    name, mark = min(asdict(critic.dimensions).items(), key=lambda pair: pair[1])
    weakest = [f"Its weakest dimension was {name}, at {mark:.2f}."] if mark < 1 else []
    advice = [f"To win back marks: {literal(critic.feedback[0])}"] if critic.feedback else []
    return [*map(literal, critic.reasons[:2]), *weakest, *advice]


def _period(question: Question, evidence: Evidence) -> Period:
    today = evidence.today
    if weekdays := question.when.weekdays:
        today += timedelta((weekdays[0] - today.weekday()) % 7)
    return period_of(question, ahead=not looks_back(question)) or Period(today, today)


def _planned(question: Question, evidence: Evidence) -> list[Run]:
    """Give the judged runs of the scenario or the day, and of the hours, that the question is about."""
    if question.scenario and not question.when.mentions:
        return [run for run in evidence.runs if run.critic and run.request.scenario == question.scenario][:1]
    minutes, day = question.when.minutes, _period(question, evidence).first
    found = [
        run for run in evidence.runs_on(day) if run.service and (not minutes or overlap(minutes, run.service.span))
    ]
    if question.says("today") and ("tonight" in question.text.lower() or "evening" in question.text.lower()):
        return [run for run in found if run.service and run.service.span.stop > 18 * 60]
    return found


def _caveat(evidence: Evidence, run: Run) -> str:
    changed = changed_since(evidence.books, evidence.org, run)
    return f" Since that run, these have changed: {some(changed)}." if changed else ""


def _no_plan(question: Question, evidence: Evidence) -> str:
    which = (
        "that scenario" if question.scenario else f"{(day := _period(question, evidence).first):%A} {written_day(day)}"
    )
    return f"I found no finished plan for {which} among the latest runs. Plan that service, then ask again."


def _fresh_forecast(evidence: Evidence, period: Period) -> str:
    """Forecast whole days as a plan would, under the same limits on the history's length and age."""
    profile, today = evidence.org.profile, evidence.today
    first = max(period.first, today) if period.last >= today else period.first
    if (period.last - first).days >= MOST_DAYS:
        raise Declined(f"I can forecast at most {MOST_DAYS} days at a time.")
    history = evidence.books.history(min(first, today))
    days = [
        day
        for day in (first + timedelta(n) for n in range((period.last - first).days + 1))
        if day.weekday() not in profile.closed_days
    ]
    cited = evidence.cite_list("covers" if history.basis == "covers" else "sales")
    if not days:
        return f"The settings have you closed {period}. {evidence.cite_list('settings')}"
    if len(history.days) < profile.min_history_days:
        return (
            f"A forecast needs {profile.min_history_days} open days of sales "
            f"or covers before it, and there are {len(history.days)}. {cited}"
        )
    if (days[-1] - (last := max(history.days))).days > profile.stale_days:
        return (
            f"The history ends on {written_day(last)}, and a forecast "
            f"reaches only {profile.stale_days} days beyond it. {cited}"
        )
    book = [
        one
        for one in evidence.books.reservations(first - BOOKINGS_BACK, days[-1], as_of=first if first < today else None)
        if one.stands
    ]
    bookings = [Booking(one.day, one.size, one.made_on) for one in book if history.noun == "covers"]
    ahead = forecast_days(history.days, days, profile.country, bookings).days

    def booked(day: date) -> str:
        return (
            f", with {plural(guests, 'guests')} booked"
            if (guests := sum(one.size for one in book if one.day == day))
            else ""
        )

    lines = [
        f"**{plural(one.covers, history.noun)}** (likely {one.low:,.0f} to {one.high:,.0f}){booked(one.day)}"
        for one in ahead
    ]
    if len(ahead) == 1:
        return f"The forecast for the whole day {Period(days[0], days[0])} is {lines[0]}. {cited}"
    lead = (
        f"The forecast {Period(days[0], days[-1])} comes to "
        f"**{plural(sum(one.covers for one in ahead), history.noun)}**. {cited}"
    )
    return paragraphs(
        lead, bullets((f"{short_day(one.day)}: {line}" for one, line in zip(ahead, lines, strict=True)), MOST_DAYS)
    )


@handed_to
def forecast(question: Question, evidence: Evidence) -> str:
    if question.names.dishes or question.names.bases:
        return prep(question, evidence)
    if question.names:
        raise Declined("I can forecast guests, and a planned service’s dishes, but not that.")
    period, lines = _period(question, evidence), []
    for run in _planned(question, evidence)[:3] if period.days == 1 else ():
        if (block := run.forecast) and (service := run.service):
            hours = f"from {service.starts:%H:%M} to {service.ends:%H:%M}" if block.hours else "over the whole day"
            booked = f", with {plural(block.booked, 'guests')} booked" if block.booked else ""
            booked += f". Its scenario adds {block.uplift:.0%} to the usual forecast" if block.uplift else ""
            lines.append(
                f"The forecast {Period(service.day, service.day)} is **{plural(block.covers, block.noun)}** {hours} "
                f"(likely {block.low:,} to {block.high:,}){booked}. {evidence.cite_run(run)}{_caveat(evidence, run)}"
            )
    if question.scenario and not lines:
        return _no_plan(question, evidence)
    return paragraphs(*lines) or _fresh_forecast(evidence, period)


def staff(question: Question, evidence: Evidence) -> str:
    for run in _planned(question, evidence):
        if run.reservation and run.reservation.crew:
            lines = (
                f"{bold(crew.role)}: {crew.needed} for the usual trade, or {crew.needed_at_high} "
                f"if it is busy. You can call in {crew.available}."
                for crew in run.reservation.crew
            )
            roster = " ".join(literal(action.text) for action in run.actions if action.kind == "staff")
            lead = f"The plan says: {roster}" if roster else "The plan calls for these staff."
            return paragraphs(f"{lead} {evidence.cite_run(run)}{_caveat(evidence, run)}", bullets(lines))
    return _no_plan(question, evidence)


@handed_to
def prep(question: Question, evidence: Evidence) -> str:
    for run in _planned(question, evidence):
        if not (menu := run.menu):
            continue
        cited = f"{evidence.cite_run(run)}{_caveat(evidence, run)}"
        off = f"Take off {some([dish.name for dish in menu.avoid])}." if menu.avoid else "No dish is taken off."
        off += f" Take no new orders for {some(menu.sold_out)}." if menu.sold_out else ""
        if question.says(r"86\w*|off(?! the (?!menu))"):
            return f"{off} {cited}"
        dishes = [dish for dish in menu.prep if dish.name in question.names.dishes or not question.names]
        dishes = [dish for dish in dishes if dish.name not in {one.name for one in menu.avoid}]
        named = (*question.names.bases, *question.names.dishes, *question.names.stock)
        bases = [base for base in menu.bases if base.name in named or not question.names]
        if not dishes and not bases:
            return (
                "The plan’s prep list "
                f"{f'does not have {literal(question.names.said)}' if question.names else 'is empty'}. {off} {cited}"
            )
        lines = [f"{bold(dish.name)}: expect {dish.portions}, and prepare for {dish.portions_high}" for dish in dishes]
        made = [
            f"{bold(base.name)}: make {base.written}{' more' * base.is_dish}, "
            f"for {some(base.dishes, 3)}{f'. {literal(base.caveat)}' if base.caveat else ''}"
            if base.make
            else f"{bold(base.name)}: none needs making for {some(base.dishes, 3)}"
            for base in bases
        ]
        return paragraphs(
            f"From the plan’s prep list: {cited}", bullets(lines, 8), bullets(made, 8), off if menu.avoid else ""
        )
    return _no_plan(question, evidence)


def plan(question: Question, evidence: Evidence) -> str:
    is_latest = not (question.when.mentions or question.scenario)
    for run in evidence.runs[:1] if is_latest else _planned(question, evidence):
        is_about_score = run.critic and ("score" in question.ideas or run.critic.verdict != "approved")
        lines = (
            critic_notes(run.critic)
            if run.critic and is_about_score
            else [literal(action.text) for action in run.actions]
        )
        return paragraphs(f"{run_line(evidence, run)}{_caveat(evidence, run)}", bullets(lines, 4))
    return "No service has been planned yet." if is_latest else _no_plan(question, evidence)
