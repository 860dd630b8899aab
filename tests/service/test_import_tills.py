"""Tills' own layouts, exports that overlap, and undoing an import."""

import io
import zipfile
from datetime import date, time

import pytest

from restaurant.importing import history
from restaurant.importing.file_reader import read_file
from restaurant.importing.questions import Choices
from restaurant.importing.saving import save
from restaurant.organisations import membership
from restaurant.records.books import Books
from restaurant.records.kinds import MenuItem, SaleLine
from storage import jobs
from trivet.errors import BadInput

COLUMNS = {
    "Date": ["2025-05-02"] * 4 + ["2025-05-03"],
    "Item": ["Pie", "Pie", "Ale", "Pie", "Ale"],
    "Qty": ["1", "1", "3", "2", "1"],
    "Time": ["19:00", "19:00", "19:10", "20:00", "00:30"],
    "Receipt": ["1", "1", "2", "3", "4"],
    "Gross sales": ["10", "10", "15", "20", "5"],
    "Net sales": ["9", "9", "15", "20", "5"],
    "Order id": ["a", "a", "b", "c", "d"],
    "Guests": ["2", "2", "3", "2", "1"],
}


def read(kind, text, **choices):
    reading = read_file(kind, text.encode() if isinstance(text, str) else text, Choices(**choices))
    reading.check_settled()
    return reading


def export(*names):
    return "\n".join(map(",".join, [names, *zip(*(COLUMNS[name] for name in names), strict=True)]))


def zipped(**files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name.replace("_", "."), text)
    return packed.getvalue()


@pytest.fixture
def books(services, person):
    return Books(services.db, membership.create(services.db, "Inn", person("ana").user).id)


@pytest.mark.parametrize(
    ("heading", "rows", "amounts"),
    [
        ("Price", "Tea,1,3\nTea,4,12", [3, 12]),
        ("Price", "Tea,1,3\nTea,4,3", [3, 12]),
        ("Price", "Tea,1,3\nBun,1,2", [3, 2]),
        ("Price (each)", "Tea,4,3", [12]),
        ("Unit price", "Tea,4,3", [12]),
        ("Line total", "Tea,4,12", [12]),
    ],
)
def test_the_heading_or_the_rows_say_whether_a_price_is_for_the_line(heading, rows, amounts):
    text = f"Date,Item,Qty,{heading}\n" + "\n".join(f"2025-05-02,{row}" for row in rows.split("\n"))
    assert [sale.amount for sale in read("sales", text).records] == amounts


@pytest.mark.parametrize(("heading", "more"), [("Price", ""), ("Unit price", "2025-05-02,Tea,1,3")])
def test_a_price_that_nothing_settles_or_whose_rows_belie_its_heading_is_asked_about(heading, more):
    text = f"Date,Item,Qty,{heading}\n2025-05-02,Tea,4,12\n{more}"
    with pytest.raises(BadInput, match=r"Line 2 sells 4.*--prices each \(.*48.00\) or --prices line \(.*12.00\)"):
        read("sales", text)
    assert [read("sales", text, prices=way).records[0].amount for way in ("each", "line")] == [48, 12]
    assert read("sales", text, columns={"amount": heading}).records[0].amount == 12


def test_sumups_german_layout():
    reading = read(
        "sales",
        "Datum;Typ;Transaktionsnummer;Zahlungsmethode;Menge;Beschreibung;Preis (brutto);Steuersatz\n"
        "22.05.2025, 18:40;Verkauf;X1;Bar;4;Brezel;10,00;7%\n22.05.2025, 18:55;Rückerstattung;X2;Bar;1;Tee;3,00;7%\n",
    )
    assert reading.records == [
        SaleLine(date(2025, 5, 22), "Brezel", 4, time(18, 40), 10, "X1"),
        SaleLine(date(2025, 5, 22), "Tee", -1, time(18, 55), -3, "X2"),
    ]
    assert reading.unused_columns == ["Zahlungsmethode", "Steuersatz"]


def test_a_groups_total_is_no_dish_and_modifiers_are_no_sales():
    mix = (
        "Sales Category,Item Name,Modifier,Avg Price\nBar,Bar Total,,7\nBar,Gin,,7\nBar,Gin,Ice,0\nBar,Eclipse Total,,9"
    )
    assert [item.name for item in read("menu", mix).records] == ["Gin", "Eclipse Total"]
    with pytest.raises(BadInput, match="export of modifiers"):
        read("sales", "Order Id,Sent Date,Modifier,Parent Menu Selection\n1,2025-05-02,Ice,Gin")


def test_a_zipped_table_is_read_and_other_zips_are_named():
    table = export("Date", "Item")
    assert read("sales", zipped(may_csv=table)).records == read("sales", table).records
    assert len(read("sales", zipped(may_csv=table, june_csv=""), sheet="may.csv").records) == 5
    for data, said in ((zipped(a_csv="", b_csv=""), "2 tables: a.csv, b.csv"), (zipped(a_png=""), "neither")):
        with pytest.raises(BadInput, match=said):
            read("sales", data)


def test_a_missing_header_row_is_named():
    with pytest.raises(BadInput, match=r"no header row: line 1 is data.*--column day=NUMBER"):
        read("sales", "2025-05-02,Sales,Pie,1\n2025-05-03,Sales,Ale,2\n")


@pytest.mark.parametrize(
    ("fewer", "more"),
    [
        (("Qty",), "Time"),
        (("Qty",), "Net sales"),
        (("Qty", "Time"), "Receipt"),
        (("Qty", "Time"), "Guests"),
        (("Time", "Net sales"), "Qty"),
        (("Qty", "Receipt", "Gross sales"), "Net sales"),
        (("Qty", "Time", "Receipt"), "Order id"),
    ],
)
def test_the_same_sales_with_one_more_column_count_once_and_gain_it(books, fewer, more):
    narrow, wide = read("sales", export("Date", "Item", *fewer)), read("sales", export("Date", "Item", *fewer, more))
    save(books, narrow)
    before = books.page(SaleLine, 99)
    report = save(books, wide)
    assert (report.imported, bool(report.updated)) == (0, True)
    fields = ("day", "at", "item", "quantity", "amount", "order_ref", "guests")
    stored, wanted = (
        [[str(getattr(one, f)) for f in fields] for one in x] for x in (books.page(SaleLine, 99), wide.records)
    )
    assert sorted(stored) == sorted(wanted)
    assert [(again.imported, again.updated) for again in (save(books, wide), save(books, narrow))] == [(0, 0)] * 2
    history.undo(books, history.past_import(books, report.import_id))
    assert books.page(SaleLine, 99) == before


def test_another_tills_sales_on_the_same_day_are_added_with_a_warning(books):
    save(books, read("sales", export("Date", "Item", "Qty")))
    report = save(
        books, read("sales", "Date,Time,Item\n2025-05-02,12:00,Pie\n2025-05-02,12:05,Tea\n2025-05-02,12:09,Bun")
    )
    assert report.imported == 3
    assert "2 May 2025" in report.notes[0]


def test_undo_keeps_what_a_later_file_holds_and_undoing_all_leaves_nothing(books):
    files = ("Pie,10\nAle,5", "Pie,100\nTea,2", "Pie,11\nBun,1")
    first, second, third = (save(books, read("menu", f"Name,Price\n{rows}")).import_id for rows in files)

    def undo(import_id):
        return history.undo(books, history.past_import(books, import_id)), {one.name: one.price for one in books.menu()}

    assert undo(second) == (history.Undone(1, 0, 1), {"Ale": 5, "Bun": 1, "Pie": 11})
    assert undo(third) == (history.Undone(1, 1, 0), {"Ale": 5, "Pie": 10})
    fourth = save(books, read("menu", "Name,Price\nPie,10\nJam,3")).import_id
    assert undo(first)[1] == {"Jam": 3, "Pie": 10}
    assert undo(fourth)[1] == {}


def test_a_job_undoes_batch_by_batch(books, monkeypatch):
    monkeypatch.setattr("restaurant.records.changes.BATCH", 2)
    past = history.past_import(books, save(books, read("sales", export("Date", "Item"))).import_id)
    history.run_undo(books.db, job := history.begin_undo(books, past))
    assert (jobs.result_of(books.db, job, history.Undone).removed, books.extent(SaleLine).count) == (5, 0)


def test_only_an_owner_or_whoever_made_an_import_is_offered_its_undo(books, person):
    ana, ben, cy = person("ana"), person("ben"), person("cy")
    membership.add_member(books.db, books.org_id, "ben", False)
    membership.create(books.db, "Next door", cy.user)

    def upload(who, dish):
        file = {"file": (io.BytesIO(f"Name\n{dish}".encode()), f"{dish}.csv")}
        return who.client.post("/api/v1/records/menu/import", data=file).json["import_id"]

    hers, his = upload(ana, "Pie"), upload(ben, "Ale")
    page = ben.client.get("/service/imports").text
    assert ("Pie.csv" in page, hers in page, his in page) == (True, False, True)
    assert cy.client.get("/api/v1/imports").json == []
    assert cy.client.delete(f"/api/v1/imports/{hers}").status_code == 404
    assert ben.client.delete(f"/api/v1/imports/{hers}").status_code in (403, 404)
    assert ben.client.post(f"/service/imports/{his}/undo").status_code == 303
    assert [item.name for item in books.page(MenuItem, 9)] == ["Pie"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_days_item_totals_and_its_lines_count_once(books, order):
    head = "Date,Item,Qty\n"
    lines = head + "2025-05-02,Pie,1\n2025-05-02,Pie,2\n2025-05-02,Ale,4\n2025-05-02,Tea,1"
    totals = head + "2025-05-02,Pie,3\n2025-05-02,Ale,4\n2025-05-02,Tea,1\n2025-05-03,Tea,5"
    *_, report = [save(books, read("sales", text)) for text in (lines, totals)[::order]]
    assert sum(sale.quantity for sale in books.page(SaleLine, 99)) == 13
    assert "2 May 2025 come to just as many" in report.notes[0]


def test_a_final_price_is_the_lines_total_after_its_discount():
    text = "Date,Name,Quantity,Price (GBP),Discount (GBP),Final price (GBP)\n2025-05-02,Pie,2,10,-5,15"
    assert read("sales", text).records[0].amount == 15


def test_sales_that_come_again_under_other_names_are_warned_of(books):
    def notes(item, order):
        return save(
            books, read("sales", f"Date,Time,Receipt,Item,Qty,Total\n2025-05-02,19:00,{order},{item},2,8")
        ).notes

    assert notes("Soup", 1) == notes("Ale", 2) == []
    (warning,) = notes("Suppe", 1)
    assert "“Suppe” and “Soup”" in warning and "count twice" in warning


def test_a_product_mix_given_as_sales_is_named():
    with pytest.raises(BadInput, match="Import it as a menu"):
        read("sales", "Sales Category,Item Name,Avg Price,Quantity,Net Sales\nFood,Pie,10,4,40")
