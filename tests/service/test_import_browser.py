from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible

ROWS = [f"{day:02}/{month:02}/2025 19:30;Fish pie;2;24,50;{day}" for month in (3, 4, 5) for day in range(1, 13)]
SALES = "\r\n".join(["Till report", "Date;Plate;Qty;Total;Order", *ROWS, "01/05/2025;Ale;two;5;9"]).encode("cp1252")


def test_sales_go_from_a_file_through_preview_and_mapping_to_data_health(cook):
    page = cook("ana", viewport=PHONE).page
    page.goto("/service/data")
    assert_accessible(page)
    page.get_by_label("Restaurant name").fill("Harbour Inn")
    page.get_by_role("button", name="Create it").click()
    page.get_by_role("link", name="Import sales").click()
    page.get_by_label("A CSV or Excel file").set_input_files(
        {"name": "till.csv", "mimeType": "text/csv", "buffer": SALES}
    )
    assert_accessible(page)
    page.get_by_role("button", name="Preview").click()

    expect(page.get_by_text("Which day is")).to_be_visible()
    expect(page.get_by_role("button", name="Import")).to_have_count(0)
    page.wait_for_load_state()
    page.get_by_label("(day first)").click()
    expect(page.get_by_role("cell", name="Sat 1 Mar 2025")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_label("Item", exact=True).select_option(label="Plate")
    expect(page.get_by_role("cell", name="Fish pie").first).to_be_visible()
    expect(page.get_by_text("“two” is not a number")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import 36 sale lines").click()

    expect(page.get_by_role("heading", name="Imported 36 sale lines")).to_be_visible()
    page.get_by_role("link", name="See the sales").click()
    page.get_by_role("link", name="Mon 12 May 2025").click()
    expect(page.get_by_label("Line total")).to_have_value("24.5")
    assert_accessible(page)
    page.get_by_role("link", name="Data", exact=True).click()
    expect(page.get_by_text("36 open days of orders")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("navigation", name="Service").get_by_role("link", name="Settings").click()
    expect(page.get_by_role("heading", name="Members")).to_be_visible()
    assert_accessible(page)
