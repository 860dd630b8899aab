"""Finding the sales of a file that are stored already, though they came from an export with other columns."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from typing import Any

from sqlalchemy import select

from restaurant.records.books import Books
from restaurant.records.kinds import DAY_STARTS, SaleLine, item_key
from restaurant.records.sql_rows import with_ids
from storage.tables.service_records import sale_lines

FILLED = ("day", "at", "order_ref", "item", "item_key", "quantity", "amount", "guests", "category")
"""The columns that a fuller export can add to a stored sale."""
TELLING = ("at", "order_ref", "item", "amount")
SAME_EXPORT = 0.9
"""The share of lines that must pair up for two exports to be of the same sales, and not of two tills or sittings."""
FEWEST_TO_OVERRULE = 3
DAYS_AT_ONCE = 400
Lines = dict[str, SaleLine]


@dataclass(frozen=True, slots=True)
class Placed:
    ids: list[str]
    sales: list[SaleLine]
    """A sale that is stored already has what the file adds to it."""
    notes: list[str]


def _stored(books: Books, days: Collection[date]) -> Lines:
    near, found = sorted({str(day + timedelta(step)) for day in days for step in (-1, 0, 1)}), {}
    names = ("id", "day", "item", "quantity", "at", "amount", "order_ref", "guests", "category")
    own = select(*(sale_lines.c[name] for name in names)).where(sale_lines.c.org_id == books.org_id)
    with books.db.read() as sql:
        for start in range(0, len(near), DAYS_AT_ONCE):
            rows = sql.execute(own.where(sale_lines.c.day.in_(near[start : start + DAYS_AT_ONCE])))
            for sale_id, day, item, quantity, at, *rest in rows:
                found[sale_id] = SaleLine(date.fromisoformat(day), item, quantity, at and time.fromisoformat(at), *rest)
    return found


def _written_day(sale: SaleLine) -> date:
    """Give the date as the till wrote it, which is all that an export without times has."""
    return sale.day + timedelta(sale.at is not None and sale.at < DAY_STARTS)


def _shape(sale: SaleLine) -> frozenset[str]:
    return frozenset(name for name in TELLING if getattr(sale, name) not in (None, ""))


def _key(sale: SaleLine, names: Collection[str]) -> tuple[object, ...]:
    return (
        _written_day(sale),
        sale.quantity if "quantity" in names else sale.quantity > 0,
        "at" in names and str(sale.at)[:5],
        "order_ref" in names and sale.order_ref,
        "item" in names and item_key(sale.item),
        "amount" in names and round(sale.amount or 0, 2),
    )


def _by_shape(lines: Lines) -> dict[frozenset[str], Lines]:
    groups: dict[frozenset[str], Lines] = defaultdict(dict)
    for sale_id, sale in lines.items():
        groups[_shape(sale)][sale_id] = sale
    return groups


def _pairs(new: Lines, old: Lines, names: Collection[str]) -> dict[str, str]:
    waiting: dict[tuple[object, ...], list[str]] = defaultdict(list)
    for sale_id, sale in old.items():
        waiting[_key(sale, names)].append(sale_id)
    return {sale_id: twins.pop() for sale_id, sale in new.items() if (twins := waiting.get(_key(sale, names)))}


def _same_export(new: Lines, old: Lines, shared: frozenset[str], has_quantities: bool) -> dict[str, str]:
    """Pair lines on the fields that both have. One of those may differ, if another column has taken its place."""
    ours, theirs = Counter(map(_written_day, new.values())), Counter(map(_written_day, old.values()))
    if not (most := (ours & theirs).total()):
        return {}
    names = shared | {"quantity"}
    tries = [(names, 1)] if shared else []
    if shared and not (has_quantities and any(abs(sale.quantity) != 1 for sale in old.values())):
        tries.append((shared, 1 if shared & {"at", "order_ref"} else FEWEST_TO_OVERRULE))
    if {"amount", "item"} <= shared and shared & {"at", "order_ref"}:
        tries.append((names - {"amount"}, 1 if "order_ref" in shared else FEWEST_TO_OVERRULE))
    if {"order_ref", "at"} < shared:
        tries.append((names - {"order_ref"}, FEWEST_TO_OVERRULE))
    found = [
        pairs for wanted, fewest in tries if len(pairs := _pairs(new, old, wanted)) >= max(fewest, SAME_EXPORT * most)
    ]
    return max(found, key=len, default={})


def _filled(stored: SaleLine, read: SaleLine, overruled: Collection[str] = ()) -> SaleLine:
    values: dict[str, Any] = {
        name: value
        for name in (*TELLING, "quantity", "guests", "category")
        if (value := getattr(read, name)) not in (None, "")
        and (getattr(stored, name) in (None, "") or name in overruled)
    }
    return replace(stored, **values, day=read.day if "at" in values else stored.day) if values else stored


def _regrouped(read: Lines, stored: Lines) -> set[date]:
    """Give the days on which both sold just as many of each item in other lines, as a summary and its detail do."""

    def by_day(lines: Lines) -> dict[date, list[SaleLine]]:
        days = defaultdict(list)
        for sale in lines.values():
            days[sale.day].append(sale)
        return days

    def totals(sales: Sequence[SaleLine]) -> dict[str, float]:
        sums: dict[str, float] = defaultdict(float)
        for sale in sales:
            sums[item_key(sale.item)] += sale.quantity
        return {key: round(total, 3) for key, total in sums.items() if total}

    theirs = by_day(stored)
    return {
        day
        for day, ours in by_day(read).items()
        if len(theirs[day]) not in (0, len(ours))
        and len(sold := totals(ours)) >= FEWEST_TO_OVERRULE
        and sold == totals(theirs[day])
    }


def _days(days: Collection[date]) -> str:
    first = min(days)
    return f"{first.day} {first:%B %Y}" + (f" and {len(days) - 1:,} more days" if len(days) > 1 else "")


def place_sales(books: Books, sales: Sequence[SaleLine], has_quantities: bool) -> Placed:
    """Give each sale of a file its id, which is that of the stored sale if it is one."""
    read: Lines = dict(zip((sale_id for sale_id, _ in with_ids(sales)), sales, strict=True))
    stored = _stored(books, {sale.day for sale in sales})
    if not stored:
        return Placed(list(read), list(sales), [])
    if regrouped := _regrouped(read, stored):
        kept = {sale_id: sale for sale_id, sale in stored.items() if sale.day in regrouped}
        rest = place_sales(books, [sale for sale in sales if sale.day not in regrouped], has_quantities)
        note = (
            f"The sales of {_days(regrouped)} come to just as many of each item as those that are here already, so "
            "they are not added again. To keep this file’s lines instead, undo the earlier import and import it again."
        )
        placed_once = kept | dict(zip(rest.ids, rest.sales, strict=True))
        return Placed(list(placed_once), list(placed_once.values()), [note, *rest.notes])
    new = _by_shape({sale_id: sale for sale_id, sale in read.items() if sale_id not in stored})
    old = _by_shape({sale_id: sale for sale_id, sale in stored.items() if sale_id not in read})
    twins: dict[str, str] = {}

    def take(pairs: dict[str, str], ours: Lines, theirs: Lines) -> None:
        twins.update(pairs)
        for sale_id, stored_id in pairs.items():
            del ours[sale_id], theirs[stored_id]

    for shape in new.keys() & old.keys():
        # Lines that differ in one field only are tried first, or those that happen to agree would hide the rest.
        alike = _same_export(new[shape], old[shape], shape, has_quantities)
        take(alike or _pairs(new[shape], old[shape], shape | {"quantity"}), new[shape], old[shape])
    doubtful: set[date] = set()
    for shape, ours in new.items():
        for other, theirs in old.items():
            if shape != other:
                take(_same_export(ours, theirs, shape & other, has_quantities), ours, theirs)
                doubtful |= {sale.day for sale in ours.values()} & {sale.day for sale in theirs.values()}
    overruled = ("amount", "order_ref", "quantity") if has_quantities else ("order_ref",)
    placed = [
        _filled(stored[twins[sale_id]], sale, overruled)
        if sale_id in twins
        else _filled(stored[sale_id], sale)
        if sale_id in stored
        else sale
        for sale_id, sale in read.items()
    ]
    notes = _notes(len(twins), doubtful)
    notes += [] if doubtful else _renamed(new, old)
    return Placed([twins.get(sale_id, sale_id) for sale_id in read], placed, notes)


def _renamed(new: dict[frozenset[str], Lines], old: dict[frozenset[str], Lines]) -> list[str]:
    """Warn of lines that differ from stored ones only in the item's name. They may be another till's, so they stay."""
    whole = frozenset(TELLING)
    ours, theirs = new.get(whole, {}), old.get(whole, {})
    if not (pairs := _pairs(ours, theirs, whole - {"item"} | {"quantity"})):
        return []
    first, twin = next(iter(pairs.items()))
    return [
        f"Some lines ({len(pairs):,} here) have the order, time, quantity and total of a sale that is here already "
        f"under another name, such as “{ours[first].item}” and “{theirs[twin].item}”. "
        "If they are the same sales, they now count twice: undo one of the two imports."
    ]


def _notes(twins: int, doubtful: Collection[date]) -> list[str]:
    notes = [f"Sales that were here already, from an export with other columns, are not added again ({twins:,} here)."]
    if not doubtful:
        return notes if twins else []
    days = _days(doubtful)
    warning = (
        f"There were sales for {days} already, from a file with other columns, and their lines do not match these. "
        "If they are the same sales, they now count twice: undo one of the two imports."
    )
    return [*notes, warning] if twins else [warning]
