"""The complaint_intelligence node: what guests keep saying, and what to tell the team."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from statistics import mean
from typing import Any, Protocol

from restaurant.feedback.retrieval import Match, Passage
from restaurant.feedback.topics import GOOD_RATING, OTHER, SAFETY, complaints_in, speaks_of_health, worth_reading
from restaurant.planning.actions import Action, Priority
from restaurant.planning.blocks import ComplaintBlock
from restaurant.planning.phrases import listed, plural
from restaurant.planning.snapshot import Guidance, Quote, Snapshot, Theme, Voices
from restaurant.records.kinds import Feedback, Procedure

RECENT = timedelta(days=30)
OLD = timedelta(days=90)
MOST_RECENT, MOST_OLDER, MOST_THEMES, MOST_QUOTES, MOST_BRIEFS = 100, 400, 5, 3, 3
MOST_IN_FULL = 10
"""Quotes about safety, or with no topic: each must be read for itself."""
LONGEST_PROCEDURE = 500
INCOMPLETE = "Trivet misses many complaints, so read the comments too."


class Retriever(Protocol):
    @property
    def method(self) -> str: ...

    def similar(self, query: str, candidates: Sequence[Passage], limit: int) -> list[Match]: ...


@cache
def _topics() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _quotes(entries: Sequence[Feedback]) -> dict[str, list[Quote]]:
    found: dict[str, list[Quote]] = {}
    for entry in entries:
        for complaint in complaints_in(entry.text, entry.rating):
            found.setdefault(complaint.topic, []).append(Quote(entry.id, complaint.quote, entry.day, entry.rating))
    return found


def hear_guests(feedback: Sequence[Feedback], procedures: Sequence[Procedure], finder: Retriever) -> Voices:
    """`feedback` is newest first. Recent means the last month of it; undated entries count if none is dated."""
    newest = feedback[0].day if feedback else None
    recent = [one for one in feedback if not newest or (one.day and newest - one.day <= RECENT)][:MOST_RECENT]
    now, before = _quotes(recent), _quotes(feedback[len(recent) :][:MOST_OLDER])
    topics = sorted(now, key=lambda topic: (topic != SAFETY, topic == OTHER, -len(now[topic])))
    themes = tuple(_theme(topic, now[topic], before.get(topic, []), procedures, finder) for topic in topics)
    placed = {quote.feedback_id for quotes in now.values() for quote in quotes}
    ratings = [one.rating for one in recent if one.rating is not None]
    return Voices(
        entries=len(recent),
        complaining=len(placed),
        rating=round(mean(ratings), 1) if ratings else None,
        first=recent[-1].day if recent else None,
        last=newest,
        themes=themes,
        method=finder.method if themes else "",
        unsorted=tuple(
            Quote(one.id, said, one.day, one.rating)
            for one in recent
            if one.id not in placed and (said := worth_reading(one.text, one.rating))
        ),
    )


def _theme(
    topic: str, quotes: Sequence[Quote], older: Sequence[Quote], procedures: Sequence[Procedure], finder: Retriever
) -> Theme:
    shown = tuple(quotes[: MOST_IN_FULL if topic in (SAFETY, OTHER) else MOST_QUOTES])
    said = " ".join(quote.quote for quote in shown)
    past = {quote.feedback_id: quote for quote in older}
    similar = finder.similar(said, [Passage(key, quote.quote) for key, quote in past.items()], MOST_QUOTES)
    return Theme(
        topic,
        len(quotes),
        shown,
        tuple(past[match.id] for match in similar),
        tuple(
            Guidance(one.id, one.title, one.text[:LONGEST_PROCEDURE])
            for one in _procedure(topic, said, procedures, finder)
        ),
    )


def _for_what_was_said(topic: str, table: str, said: str) -> list[str]:
    pairs = _topics().get(topic, {}).get(table, ())
    return [answer for heard, answer in pairs if re.search(rf"\b(?:{heard})", said, re.IGNORECASE)]


def _procedure(topic: str, said: str, procedures: Sequence[Procedure], finder: Retriever) -> list[Procedure]:
    """Give the procedure whose title, or else whose steps, speak of what was said. Mere likeness picks wrong ones."""
    wanted = _for_what_was_said(topic, "procedures", said)
    fitting = [
        one for one in procedures if any(re.search(rf"\b(?:{titled})\b", one.title, re.IGNORECASE) for titled in wanted)
    ]
    if not fitting:
        steps = _for_what_was_said(topic, "steps", said)
        fitting = [one for one in procedures if any(re.search(rf"\b(?:{s})\b", one.text, re.IGNORECASE) for s in steps)]
    if len(fitting) < 2:
        return fitting
    pages = [Passage(one.id, f"{one.title}. {one.text}") for one in fitting]
    closest = {match.id for match in finder.similar(f"{_topics()[topic]['about']}. {said}", pages, 1)}
    return [one for one in fitting if one.id in closest]


def pressing(themes: Sequence[Theme]) -> list[Theme]:
    """Those that recur, and any about safety."""
    return [one for one in themes if one.topic == SAFETY or (one.topic != OTHER and (one.count > 1 or one.similar))]


def briefing(theme: Theme) -> Action:
    usual = _topics().get(theme.topic, {}).get("advice", "Read the guests' words out before service.")
    own = " ".join(f"Go over your procedure “{one.title}”." for one in theme.procedures)
    usual = own or usual
    each = (_for_what_was_said(theme.topic, "cases", one.quote) or [usual] for one in theme.quotes)
    advice = " ".join(dict.fromkeys(line for lines in each for line in lines)) or usual
    why = f"At least {plural(theme.count, 'recent complaints')}"
    why += ", and it has come up before." if theme.similar else "."
    why += "" if own in advice else f" {own}"
    priority: Priority = "high" if theme.topic == SAFETY else "medium" if theme.count > 1 else "low"
    text = f"Brief the team on {theme.topic}. {advice}"
    return Action("brief", "complaint_intelligence", priority, text, why, theme.topic)


def for_the_brief(block: ComplaintBlock) -> Iterator[str]:
    """Give the guests' own words on safety, and say what the briefings leave out."""
    quotes = {theme.topic: theme.quotes for theme in block.themes}
    loose = [*quotes.get(OTHER, ()), *block.unsorted]
    health = [one for one in loose if (one.rating or 0) < GOOD_RATING and speaks_of_health(one.quote)][:MOST_IN_FULL]
    yield from (f"A guest wrote: “{one.quote}”" for one in (*quotes.get(SAFETY, ()), *health))
    briefed = {OTHER, *(action.subject for action in block.actions)}
    others = [theme.topic for theme in block.themes if theme.topic not in briefed]
    also = f"Guests also complained of {listed(others, len(others))}. " if others else ""
    if more := len(loose) - len(health):
        yield f"{also}{INCOMPLETE} The run's page has {more} more that may complain."
    elif block.entries:
        yield also + INCOMPLETE


def complaint_block(snapshot: Snapshot) -> ComplaintBlock:
    voices = snapshot.voices
    if voices is None:
        return ComplaintBlock(status="failed", summary="Guest feedback could not be read.")
    if not voices.entries:
        return ComplaintBlock(status="no_data", summary="There is no guest feedback from before this service.")
    return ComplaintBlock(
        summary=_summary(voices),
        notes=tuple(_notes(voices, snapshot.service.day)),
        risks=tuple("A guest has raised food safety." for theme in voices.themes if theme.topic == SAFETY),
        actions=tuple(map(briefing, pressing(voices.themes)[:MOST_BRIEFS])),
        entries=voices.entries,
        complaining=voices.complaining,
        rating=voices.rating,
        first=voices.first,
        last=voices.last,
        themes=voices.themes,
        method=voices.method,
        unsorted=voices.unsorted,
    )


def _summary(voices: Voices) -> str:
    rating = f", rated {voices.rating} on average" if voices.rating is not None else ""
    found = f"at least {voices.complaining} complained" if voices.complaining else "none was read as a complaint"
    heard = f"Of {plural(voices.entries, 'recent comments')}{rating}, {found}."
    named = listed([f"{theme.topic} ({theme.count})" for theme in pressing(voices.themes)], MOST_THEMES)
    return f"{heard} To act on: {named}. {INCOMPLETE}" if named else f"{heard} {INCOMPLETE}"


def _notes(voices: Voices, day: date) -> Iterator[str]:
    if voices.last is None:
        yield "The feedback has no dates, so its age is not known."
    elif day - voices.last > OLD:
        yield f"The newest feedback is from {voices.last:%B %Y}."
    if voices.themes and not any(theme.procedures for theme in voices.themes):
        yield "Trivet matched no procedure to these complaints. One of yours may still fit."
