"""Dates and times as tills and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from kitchen.words import fold

ORDERS = {"day-first": (2, 1, 0), "month-first": (2, 0, 1), "year-first": (0, 1, 2)}
"""Where the year, the month and the day stand."""
YEARS = range(1990, 2100)
EXCEL_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
STRAY_SHARE = 0.02
MONTHS = (
    "january januar janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
_HALF = r" ?(?P<half>[ap])\.? ?m\b\.?"
_CLOCK = re.compile(
    rf"(?<![\d:+])(?P<hour>\d\d?)(?=[:h]\d\d| ?[ap]\.? ?m\b)(?:[:h](?P<minute>\d\d))?(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    rf"(?:{_HALF})? ?(?P<zone>(?:z|utc|gmt)?(?:[+-]\d\d(?::?\d\d)?)?)(?: ?(?:uhr|[a-z]{{1,3}}t)$)?"
)
_NUMERIC = re.compile(
    r"(?:[^\W\d]{2,}\.?,? )?(\d{1,4}) ?([-/. 年]) ?(\d\d?) ?[-/. 月] ?(\d{1,4})[.日]?(?:,? \(?[^\W\d]+\)?)?"
)
_UTC = re.compile(r"(?=.)(?:z|utc|gmt)?(?:[+-]00(?::?00)?)?")

Moment = tuple[date, time | None]


def _tidy(text: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFKC", text[:80]).lower().strip("=\"'").split())
    return re.sub(r"(?:(?<= )|^)(\d\d?)\.(\d\d)(?= ?(?:[ap]\.?m\.?|uhr)?$)", r"\1:\2", tidy)


@lru_cache(maxsize=4096)
def _apart(text: str) -> tuple[str, re.Match[str] | None]:
    tidy = _tidy(text)
    clock = _CLOCK.search(tidy)
    rest = tidy[: clock.start()] + " " + tidy[clock.end() :] if clock else tidy
    return re.sub(r"(?:(?<=\d)t| at| um)$", "", rest.strip(" ,-")), clock


def _time_of(clock: re.Match[str]) -> time:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    if hour > 24 or minute > 59 or second > 59:
        raise ValueError("has a time that does not exist")
    return time(hour % 24, minute, second)


def _date(year: str, month: str | int, day: str) -> date | None:
    try:
        found = date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
    except ValueError:
        return None
    return found if found.year in YEARS else None


def _worded(text: str) -> date | None:
    words, numbers = re.findall(r"[a-z]{3,}", fold(text)), re.findall(r"\d+", text)
    months = [
        number
        for word in words
        for number, names in enumerate(MONTHS, 1)
        if any(name.startswith(word) for name in names.split())
    ]
    if not months or len(numbers) != 2:
        return None
    day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    return _date(year, months[-1], day)


@lru_cache(maxsize=8192)
def _readings(text: str) -> dict[str, date]:
    """The day that a date without its time means, in each order that makes sense of it."""
    if parts := _NUMERIC.fullmatch(text) or re.fullmatch(r"(\d{4})()(\d\d)(\d\d)", text):
        figures = (parts[1], parts[3], parts[4])
        if len(parts[1]) != 4:
            found = {order: _date(*(figures[place] for place in places)) for order, places in ORDERS.items()}
            return {order: day for order, day in found.items() if day}
        day = _date(*figures)
    else:
        day = _worded(text)
    return dict.fromkeys(ORDERS, day) if day else {}


def readings(text: str) -> dict[str, date]:
    """Those worth asking about. 15/03/24 is taken to end in its year; 24-03-15 may as well start with it."""
    day = _apart(text)[0]
    found = _readings(day)
    likely = {order: one for order, one in found.items() if order != "year-first" or "-" in day}
    return likely or found


def shown_order(texts: Iterable[str]) -> tuple[str, str]:
    """The order that a file's dates prove. If they don't, an empty order and a date that is in doubt."""
    one_a_day = {_apart(text)[0]: text for text in texts}.values()
    telling = {text: found for text in one_a_day if (found := readings(text)) and _tells(found)}
    misfits = {order: sum(order not in found for found in telling.values()) for order in ORDERS}
    best, second = sorted(ORDERS, key=misfits.__getitem__)[:2]
    doubtful = [text for text, found in telling.items() if len(set(found.values())) > 1]
    if misfits[best] <= STRAY_SHARE * misfits[second] and misfits[best] < misfits[second]:
        return best, ""
    return "", next(iter(doubtful or (telling if misfits[best] else ())), "")


def _tells(found: dict[str, date]) -> bool:
    return len(found) < len(ORDERS) or len(set(found.values())) > 1


def read_moment(text: str, order: str = "", zone: str = "UTC") -> Moment:
    """A time in UTC is moved to `zone`; any other is taken as the restaurant's own. Raises ValueError."""
    if re.fullmatch(r"[3-7]\d{4}(?:[.,]\d+)?", text):
        moment = EXCEL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
        return moment.date(), moment.time() if len(text) > 5 else None
    if re.fullmatch(r"1\d{9}(?:\d{3})?", text):
        moment = datetime.fromtimestamp(int(text[:10]), ZoneInfo(zone))
        return moment.date(), moment.time()
    written, clock = _apart(text)
    day = _readings(written).get(order) if order else next(iter(readings(text).values()), None)
    if day is None:
        raise ValueError(f"is not a {order} date like the others" if _readings(written) else "is not a date")
    if clock and _UTC.fullmatch(clock["zone"]) and _time_of(clock) != time():
        moment = datetime.combine(day, _time_of(clock), UTC).astimezone(ZoneInfo(zone))
        return moment.date(), moment.time()
    return day, _time_of(clock) if clock else None


def read_time(text: str) -> time:
    """Raises ValueError."""
    if re.fullmatch(r"0[.,](?:\d|\d{3,})", text):  # a spreadsheet's share of the day
        return (EXCEL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))).time()
    bare = re.fullmatch(r"(\d\d?)(\d\d)|(\d\d?)(?:\.(\d))?(?:h| uhr)?", text.lower())
    if clock := _apart(f"{bare[1] or bare[3]}:{bare[2] or (bare[4] or '0') + '0'}" if bare else text)[1]:
        return _time_of(clock)
    raise ValueError("is not a time")
