"""Keeping what was read."""

from dataclasses import dataclass

from restaurant.books import Books
from restaurant.books_writing import add_records
from restaurant.importing.fields import fields_of
from restaurant.importing.reading import Reading, Skipped
from trivet.errors import BadInput

LISTED = 1000


@dataclass(frozen=True)
class Report:
    imported: int
    """New records."""
    skipped: int
    """Rows that could not be used."""
    updated: int
    unchanged: int
    """Records that were there already."""
    skipped_rows: list[Skipped]
    """The first thousand."""
    notes: list[str]


def check_readable(reading: Reading) -> None:
    if not reading.entries and reading.skipped:
        first = reading.skipped[0]
        raise BadInput(f"None of the rows can be read as {reading.kind}. Line {first.line}: {first.reason}")


def save(books: Books, reading: Reading) -> Report:
    """A later file updates the fields that it has columns for. A sale or a guest's words never change."""
    fields = fields_of(reading.kind)
    refresh = {name for name in reading.columns if not fields[name].file_only} - {"name", "title"}
    if reading.kind == "reservations":
        refresh.add("at")
    if reading.kind == "stock" and any(getattr(record, "unit", "") for record in reading.records):
        refresh.add("unit")
    tally = add_records(books, reading.records, () if reading.kind in ("sales", "feedback") else sorted(refresh))
    return Report(
        tally.added, len(reading.skipped), tally.updated, tally.known, reading.skipped[:LISTED], reading.notes
    )
