"""The tasks and the owner's page, with real workers."""

from playwright.sync_api import expect

from kitchen.recipe import Recipe, StoredRecipe
from kitchen.sources import site_key
from ops.supervisor import wait_until
from tasks.app import connect_as_sender, send
from tasks.pictures import fetch_picture
from tests.support.browser import PHONE, assert_accessible
from tests.support.site_pages import picture
from tests.support.sites import Sites
from trivet.ids import new_id


def test_a_picture_travels_from_its_site_to_the_data_folder(stack, stack_services, sites):
    graph, recipe_id = stack_services.graph, new_id()
    recipe = Recipe("Plated Quince", ("1 quince",), ("Plate it.",), picture_url=sites.origin(0) + "/pictures/2.jpg")
    graph.add_recipe(StoredRecipe(recipe_id, recipe, "web"))
    connect_as_sender(stack.settings)
    send(fetch_picture.si(recipe_id))
    wait_until(lambda: graph.recipe(recipe_id).picture_id, 60)
    assert stack_services.pictures.path(graph.recipe(recipe_id).picture_id).read_bytes() == picture(2)


def test_the_owner_adds_a_site_sees_it_indexed_and_removes_it(cook):
    page = cook("owner", viewport=PHONE).page
    with Sites(1) as web:
        name = site_key(web.add("Quince Jelly"))
        page.goto("/sites")
        page.get_by_label("Add a site").fill(web.origin(0))
        page.get_by_role("button", name="Add", exact=True).click()
        row = page.get_by_role("listitem").filter(has_text=name)
        expect(row).to_contain_text("1 page, read")
        assert_accessible(page)
        web.add("Quince Paste")
        page.get_by_label(f"Read {name} again").click()
        expect(row).to_contain_text("2 pages, read")
        page.get_by_label(f"Remove {name}").click()
        expect(row).to_have_count(0)
