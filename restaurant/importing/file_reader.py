"""From a file to records, with every row accounted for."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from typing import Any

from kitchen.measures.units import UNITS
from restaurant.importing.building import SAID_OF_A_SALE, Values, build, convert
from restaurant.importing.cells import LONGEST, Habits, read_cell, unit_name
from restaurant.importing.fields import Columns, chosen_columns, fields_of, header_score, needed_fields, plain_heading
from restaurant.importing.prices import settle_prices
from restaurant.importing.questions import ALL_SITES, Choices, Doubts, Question, is_subtotal, is_total
from restaurant.importing.sheets import HEADER_WITHIN, Sheet, Unclosed, read_sheet
from restaurant.records.kinds import (
    DAY_STARTS,
    DayCovers,
    MenuItem,
    Procedure,
    Record,
    SaleLine,
    StockItem,
    Supplier,
    item_key,
)
from trivet.errors import BadInput

QUOTED = 120
PRODUCT_MIX = ["Item Name", "Modifier", "Avg Price"]
FEWEST_FOR_A_SCALE = 0.1
Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Skipped:
    line: int
    reason: str
    text: str


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    cells: list[str]
    record: Record
    site: str = ""


@dataclass
class Reading:
    kind: str
    sheet: Sheet
    columns: Columns
    choices: Choices
    missing: list[str] = field(default_factory=list)
    """Fields that must have a column and have none."""
    questions: list[Question] = field(default_factory=list)
    """Answered or not."""
    sites: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    """Empty while a column is missing or a question is open."""
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if not getattr(self.choices, question.name)]

    @property
    def records(self) -> list[Record]:
        return [entry.record for entry in self.entries]

    @property
    def unused_columns(self) -> list[str]:
        """The headings of the columns that hold something and were not read."""
        unused = set(range(len(self.sheet.headers))) - set(self.columns.values())
        return [
            self.sheet.headers[place]
            for place in sorted(unused)
            if any(cells[place : place + 1] not in ([], [""]) for _, cells in self.sheet.lines)
        ]

    def skip(self, line: int, cells: list[str], reason: str) -> None:
        self.skipped.append(Skipped(line, reason, " | ".join(cells)[:QUOTED]))

    def check_settled(self, option: str = "--{} {}") -> None:
        """Raises BadInput with what is still open. `option` shows how the caller takes an answer."""
        if self.missing:
            label, remedy = fields_of(self.kind)[self.missing[0]].label, f"{self.missing[0]}=HEADING"
            headers = self.sheet.headers
            if not self.sheet.has_header:
                line, cells = self.sheet.lines[0]
                raise BadInput(
                    f"The file has no header row: line {line} is data already ({', '.join(cells)[:QUOTED]}). "
                    f"Put a row of headings above it, or give the column of “{label}” and each other field by its "
                    f"number: {option.format('column', f'{self.missing[0]}=NUMBER')}."
                )
            named = ", ".join(headers[:30]) + (f" and {len(headers) - 30} more" if headers[30:] else "")
            raise BadInput(
                f"No column looks like “{label}”, which {self.kind} must have. The columns are: "
                f"{named}. If it is one of them, add {option.format('column', remedy)}. "
                f"The header must be within the first {HEADER_WITHIN} rows."
            )
        for question in self.open_questions:
            answers = list(question.answers.items())
            ways = [
                option.format(question.name, answer) + ("" if meaning == answer else f" ({meaning})")
                for answer, meaning in (answers if len(answers) <= 4 else [*answers[:3], answers[-1]])
            ]
            raise BadInput(f"{question.text} Add {' or '.join(ways)}.")


def read_file(
    kind: str,
    data: bytes,
    choices: Choices,
    zone: str = "UTC",
    by_site: bool = False,
    progress: Progress = lambda _handled, _total: None,
) -> Reading:
    """With `by_site`, every site is read and kept apart. Raises BadInput and TooLarge for the file as a whole."""
    sheet = read_sheet(data, partial(header_score, kind), choices.sheet)
    reading = Reading(kind, sheet, chosen_columns(kind, sheet.headers, choices.columns), choices)
    _check_not_modifiers(reading)
    _check_not_product_mix(reading)
    reading.missing = _missing(kind, reading.columns)
    doubts = Doubts(kind, sheet, reading.columns, choices)
    habits = doubts.habits(zone)
    if not by_site:
        doubts.ask_about_sites()
    reading.questions, reading.notes = list(doubts.questions.values()), doubts.notes
    is_priced = kind == "sales" and not reading.missing and not reading.open_questions
    if is_priced and (question := settle_prices(sheet, reading.columns, habits, choices, reading.notes)):
        reading.questions.append(question)
    reading.sites = [site for site in doubts.texts.get("site", ()) if not is_total(site)]
    if not reading.missing and not reading.open_questions:
        reading.entries = _one_of_each(reading, list(_entries(reading, habits, progress)), by_site)
        reading.skipped.sort(key=lambda skipped: skipped.line)
    return reading


def _check_not_modifiers(reading: Reading) -> None:
    """An export of modifiers has order numbers and dates, so it would pass for a list of whole orders."""
    headings = set(map(plain_heading, reading.sheet.headers))
    if reading.kind not in ("sales", "menu") or reading.choices.columns.keys() & {"item", "name"}:
        return
    if headings & {"modifier", "modifier name"} and (
        "parent menu selection" in headings or (reading.kind == "sales" and "item" not in reading.columns)
    ):
        raise BadInput(
            "This is an export of modifiers: each row is a choice within a dish, such as a topping, and not a sale. "
            "Export the items instead. In Toast that is the report “Item Selection Details”."
        )


def _check_not_product_mix(reading: Reading) -> None:
    """No choice of columns can give it a date, so asking for one would mislead."""
    headings = set(map(plain_heading, reading.sheet.headers))
    if reading.kind == "sales" and "day" not in reading.columns and {"sales category", "avg price"} <= headings:
        raise BadInput(
            "This looks like a product mix: totals by item, with no column of dates. Import it as a menu. For sales, "
            "export the items with their dates. In Toast that is the report “Item Selection Details”."
        )


def _missing(kind: str, columns: Columns) -> list[str]:
    missing = [name for name in needed_fields(kind) if name not in columns]
    return [*missing, "item"] if kind == "sales" and columns.keys().isdisjoint(SAID_OF_A_SALE) else missing


def _rows(reading: Reading, habits: dict[str, Habits], progress: Progress) -> Iterator[tuple[int, list[str], Values]]:
    fields, site = fields_of(reading.kind), reading.columns.get("site")
    wanted = "" if reading.choices.site == ALL_SITES else reading.choices.site
    # A till repeats its dates and dishes on every line, so each text is read once.
    known: list[tuple[str, int, dict[str, Any]]] = [(name, place, {}) for name, place in reading.columns.items()]
    for handled, (line, cells) in enumerate(reading.sheet.lines):
        progress(handled, len(reading.sheet.lines))
        if wanted and site is not None and cells[site : site + 1] != [wanted]:
            continue
        try:
            _check_shape(reading, cells)
            values = {}
            for name, place, seen in known:
                text = cells[place] if place < len(cells) else ""
                if text not in seen:
                    seen[text] = read_cell(fields[name], text, habits[name])
                if seen[text] is not None:
                    values[name] = seen[text]
        except BadInput as error:
            reading.skip(line, cells, str(error))
        else:
            yield line, cells, values


def _check_shape(reading: Reading, cells: list[str]) -> None:
    headers = reading.sheet.headers
    if isinstance(cells[0], Unclosed):
        raise BadInput("A quotation mark is never closed.")
    if cells == headers:
        raise BadInput("It repeats the headings.")
    if is_total(next(filter(None, cells))):
        raise BadInput("It is a total.")
    if len(cells) > len(headers) and not reading.sheet.name:
        raise BadInput(f"It has {len(cells)} cells for {len(headers)} headings. Is a separator missing its quotes?")
    place = reading.columns.get("name" if reading.kind in ("menu", "stock") else "item", len(cells))
    if place < len(cells) and (is_total(cells[place]) or is_subtotal(cells[place], cells)):
        raise BadInput("It is a total.")
    if headers[1:4] == PRODUCT_MIX and any(cells[2:3]):
        raise BadInput("It is a modifier of the item above it.")


def _entries(reading: Reading, habits: dict[str, Habits], progress: Progress) -> Iterator[Entry]:
    rows = _rows(reading, habits, progress)
    if reading.kind == "feedback":
        rows = _out_of_five(reading, list(rows))
    implied, late = _implied(reading), 0
    for line, cells, values in rows:
        try:
            record = build(reading.kind, implied | values)
        except BadInput as error:
            reading.skip(line, cells, str(error))
            continue
        if isinstance(record, SaleLine) and record.at and record.at < DAY_STARTS:
            record, late = replace(record, day=record.day - timedelta(1)), late + 1
        yield Entry(line, cells, record, values.get("site", ""))
    if late:
        reading.notes.append(f"Sales after midnight count for the evening before ({late:,} here).")


def _implied(reading: Reading) -> Values:
    """The unit of a column headed "On hand (kg)"."""
    heading = reading.sheet.headers[reading.columns["quantity"]] if reading.kind == "stock" else ""
    said = re.search(r"[(\[](.{1,80}?)[)\]]", heading)
    return {"unit": said[1]} if said and unit_name(said[1]) in UNITS else {}


def _out_of_five(
    reading: Reading, rows: list[tuple[int, list[str], Values]]
) -> Iterator[tuple[int, list[str], Values]]:
    rated = [values for _, _, values in rows if "rating" in values]
    if sum(5 < values["rating"] <= 10 for values in rated) > FEWEST_FOR_A_SCALE * len(rated):
        reading.notes.append("The ratings are out of 10, and are halved.")
        for values in rated:
            values["rating"] /= 2
    return iter(rows)


def _one_of_each(reading: Reading, entries: list[Entry], by_site: bool) -> list[Entry]:
    """There is one record for each day of covers, dish, stock item and procedure."""
    if reading.kind in ("sales", "reservations", "feedback", "deliveries"):
        return entries
    kept: dict[tuple[str, str], Entry] = {}
    lines: dict[tuple[str, ...], int] = {}
    joined = 0
    for entry in entries:
        key = (entry.site if by_site else "", _name(entry.record))
        first, twin = kept.setdefault(key, entry), lines.setdefault(tuple(entry.cells), entry.line)
        try:
            if twin != entry.line and reading.kind != "stock":
                raise BadInput(f"It repeats line {twin}.")
            if first is not entry:
                kept[key], joined = replace(first, record=_joined(first, entry.record)), joined + 1
        except BadInput as error:
            reading.skip(entry.line, entry.cells, str(error))
    if joined:
        reading.notes.append(
            f"Rows for the same {'day' if reading.kind == 'covers' else 'name'} are added together ({joined:,} here)."
        )
    return list(kept.values())


def _name(record: Record) -> str:
    if isinstance(record, MenuItem | StockItem | Supplier):
        return item_key(record.name)
    return item_key(record.title) if isinstance(record, Procedure) else str(record.day)


def _joined(first: Entry, more: Record) -> Record:
    """Lunch and dinner, two lots of stock, or a procedure with a step on each row."""
    match first.record, more:
        case DayCovers() as day, DayCovers(covers=covers):
            return replace(day, covers=day.covers + covers)
        case StockItem() as item, StockItem() as lot:
            added = (replace(one, quantity=convert(one.quantity, lot.unit, item.unit)) for one in lot.held)
            return item.holding((*item.held, *added))
        case Procedure() as procedure, Procedure(text=text) if len(procedure.text + text) < LONGEST["long"]:
            return replace(procedure, text=f"{procedure.text}\n{text}")
        case _:
            raise BadInput(f"Line {first.line} has the same name.")
