"""A brief as a workbook, with nothing left out for lack of room."""

import re
from collections.abc import Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from restaurant.organisations.profile import Organisation
from restaurant.planning.blocks import BasePrep
from restaurant.planning.brief import Brief

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet.worksheet import Worksheet

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
HEADINGS_ROW = 4
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Value = str | float | None


def _write_row(sheet: "Worksheet", row: int, values: Sequence[Value]) -> None:
    for column, value in enumerate(values, 1):
        cell = sheet.cell(row, column, NOT_IN_XML.sub("", value) if isinstance(value, str) else value)
        if isinstance(value, str):
            # openpyxl takes a leading "=" for a formula. The prefix keeps it text when someone edits the cell, too.
            cell.data_type, cell.quotePrefix = "s", value.lstrip().startswith(("=", "+", "-", "@"))


def _add_sheet(
    book: "Workbook", name: str, top: Sequence[str], widths: dict[str, int], rows: Sequence[Sequence[Value]]
) -> "Worksheet":
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.properties import PageSetupProperties

    sheet: Worksheet = book.create_sheet(name)
    for number, row in enumerate([*([line] for line in top), [], list(widths), *rows], 1):
        _write_row(sheet, number, row)
    for column, width in enumerate(widths.values(), 1):
        sheet.cell(HEADINGS_ROW, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = width
    for cells in sheet.iter_rows(min_row=HEADINGS_ROW):
        for cell in cells:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
    sheet["A1"].font, sheet["A2"].font = Font(bold=True, size=14), Font(bold=True)
    sheet.freeze_panes, sheet.print_title_rows = f"A{HEADINGS_ROW + 1}", f"1:{HEADINGS_ROW}"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    return sheet


def _base_note(base: BasePrep) -> str | None:
    return f"{'This is for the other dishes only. ' * base.is_dish}{base.caveat}".strip() or None


def workbook(brief: Brief, org: Organisation) -> bytes:
    from openpyxl import Workbook

    book, service = Workbook(), brief.service
    book.remove(book.worksheets[0])
    top = (
        f"{org.name}{' (sample data)' if org.is_demo else ''}: {service.name}, {service.day:%A} {service.day}",
        brief.warning
        or f"Approved, for {brief.forecast.covers} {brief.forecast.noun}{' in the whole day' * brief.is_whole_day}.",
    )
    cost = f"Cost {org.profile.currency}".strip()
    orders = _add_sheet(
        book,
        "Orders",
        top,
        {
            "Supplier": 24,
            "Item": 28,
            "Amount": 10,
            "Unit": 10,
            cost: 12,
            "Priority": 10,
            "Why": 60,
            "Packs": 8,
            "Pack size": 10,
            "Order by": 12,
            "Delivery": 12,
        },
        [
            (
                one.supplier,
                one.name,
                one.amount,
                one.unit,
                one.cost,
                one.priority,
                one.reason,
                one.packs,
                one.pack_size,
                *(str(day) if day else None for day in (one.order_by, one.arrives)),
            )
            for one in sorted(brief.orders, key=lambda one: one.supplier.casefold())
        ],
    )
    for (cell,) in orders.iter_rows(min_row=HEADINGS_ROW + 1, min_col=5, max_col=5):
        cell.number_format = "#,##0.00"
    prep = [
        (one.name, one.portions, one.portions_high, one.batches, one.possible, one.pre_ordered or None)
        for one in brief.prep
    ]
    _add_sheet(
        book,
        "Prep",
        top,
        {"Dish": 36, "Expected": 12, "If busy": 12, "Batches": 12, "Stock allows": 14, "Pre-ordered": 14},
        prep,
    )
    if brief.bases:
        bases = [
            (one.name, one.make, one.unit, one.batches, one.on_hand, ", ".join(one.dishes), _base_note(one))
            for one in brief.bases
        ]
        widths = {"Base": 30, "Make": 10, "Unit": 8, "Batches": 10, "In stock": 10, "For": 60, "Note": 50}
        _add_sheet(book, "Bases", top, widths, bases)
    if brief.plan.menu.to_order:
        _add_sheet(book, "Made to order", top, {"Dish": 36}, [(name,) for name in brief.plan.menu.to_order])
    if brief.allergies:
        found = [
            (one.party.label.capitalize(), one.party.note, dish, finding)
            for one in brief.allergies
            for finding, dishes in (
                ("Not for them", one.contains),
                ("Check the labels", one.may_contain),
                ("Not checked", one.unchecked),
            )
            for dish in dishes
        ]
        _add_sheet(book, "Allergies", top, {"Party": 26, "Note": 50, "Dish": 36, "Finding": 18}, found)
    off = [(name, reason) for reason, names in brief.off_the_menu for name in names]
    _add_sheet(book, "86 list", top, {"Dish": 36, "Why": 80}, off)
    _add_sheet(
        book, "Watch-outs", top, {"Watch-out": 120}, [(line,) for line in (*brief.watch_outs, *brief.assumptions)]
    )
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()
