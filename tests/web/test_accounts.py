import re

import pytest

from household import accounts, catalog
from tests.support.recipes import store_own, store_public
from webapp.app import create_app

PASSWORD = "a long password"


def submit(browser, path, form_at=None, headers=None, **fields):
    """Post a form as a browser does, with the CSRF token of the page that holds it."""
    page = browser.get(form_at or path, headers=headers).text
    token = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
    return browser.post(path, data={"csrf_token": token, **fields}, headers=headers)


def is_logged_in(browser):
    return browser.get("/api/plans").status_code == 200


def link_in(reply):
    return re.search(r'data-copy="http://localhost([^"]+)"', reply.text)[1]


@pytest.fixture
def owner(app):
    browser = app.test_client()
    submit(browser, "/setup", name="Olive", password=PASSWORD)
    return browser


def test_the_first_visitor_on_loopback_becomes_the_owner_and_the_second_does_not(app, services):
    first, second = app.test_client(), app.test_client()
    assert first.get("/", follow_redirects=True).request.path == "/setup"
    submit(first, "/setup", name="Olive", password=PASSWORD)
    submit(second, "/setup", form_at="/login", name="Late", password=PASSWORD)
    assert is_logged_in(first) and not is_logged_in(second)
    assert [(user.name, user.is_owner) for user in accounts.all_users(services.db)] == [("Olive", True)]


def test_the_first_visitor_takes_over_the_owner_that_a_command_made(app, services):
    made = accounts.acting_owner(services.db)
    submit(app.test_client(), "/setup", name="Olive", password=PASSWORD)
    assert accounts.find_by_name(services.db, "olive").id == made.id


@pytest.mark.parametrize("headers", [{"X-Forwarded-For": "203.0.113.9"}, {"Host": "rebound.example"}])
def test_setup_through_a_proxy_or_another_name_needs_the_link(app, headers):
    assert app.test_client().get("/setup", headers=headers).status_code == 403


def test_beyond_loopback_the_owner_needs_the_one_time_link(services):
    browser = create_app(services.settings.changed(TRIVET_HOST="0.0.0.0")).test_client()
    assert [browser.get(path).status_code for path in ("/setup", "/setup?token=guess")] == [403, 403]
    submit(browser, f"/setup?token={accounts.owner_link_token(services.db)}", name="Olive", password=PASSWORD)
    assert is_logged_in(browser) and accounts.owner_link_token(services.db) is None


def test_an_invitation_works_once_and_survives_a_refused_name(app, owner):
    link, guest = link_in(submit(owner, "/people/invitations", form_at="/people")), app.test_client()
    assert "is taken" in submit(guest, link, name="OLIVE", password=PASSWORD).text
    assert "8 to 200 characters" in submit(guest, link, name="Guest", password="short").text
    submit(guest, link, name="Guest", password=PASSWORD)
    assert is_logged_in(guest) and guest.get("/people").status_code == 404
    assert app.test_client().get(link).status_code == 404


def test_neither_passwords_nor_tokens_are_stored_as_given(owner, services):
    token = re.search(r"trivet_[\w-]{40,}", submit(owner, "/account/tokens", form_at="/account", label="x").text)[0]
    stored = b"".join(path.read_bytes() for path in services.settings.data_dir.glob("trivet.sqlite3*"))
    assert b"Olive" in stored and PASSWORD.encode() not in stored and token.encode() not in stored


def test_a_cookie_needs_the_csrf_token(owner):
    reply = owner.post("/api/prompts", json={"dish": "pancakes"})
    assert reply.status_code == 403 and "CSRF" in reply.json["error"]


def test_logins_are_throttled_even_with_the_right_password(app, owner):
    browser = app.test_client()
    statuses = [submit(browser, "/login", name="olive", password="wrong guess").status_code for _ in range(10)]
    assert statuses == [400] * 10
    assert submit(browser, "/login", name="Olive", password=PASSWORD).status_code == 429


@pytest.mark.parametrize(
    ("wanted", "given"), [("/plans", "/plans"), ("//else.example", "/"), ("/%09/else.example", "/")]
)
def test_login_leads_only_to_trivets_own_pages(app, owner, wanted, given):
    assert submit(app.test_client(), f"/login?next={wanted}", name="Olive", password=PASSWORD).location == given


def test_changing_the_password_logs_other_devices_out(app, owner):
    phone = app.test_client()
    submit(phone, "/login", name="Olive", password=PASSWORD)
    refused = submit(owner, "/account/password", form_at="/account", current="wrong", password="another password")
    assert refused.status_code == 400 and is_logged_in(phone)
    submit(owner, "/account/password", form_at="/account", current=PASSWORD, password="another password")
    assert is_logged_in(owner) and not is_logged_in(phone)


def test_a_password_link_lets_a_token_only_account_log_in(app, owner, person):
    link = link_in(submit(owner, f"/people/{person('ben').id}/password-link", form_at="/people"))
    submit(app.test_client(), link, password=PASSWORD)
    browser = app.test_client()
    submit(browser, "/login", name="ben", password=PASSWORD)
    assert is_logged_in(browser) and browser.get(link).status_code == 404


def test_a_token_is_revoked_only_by_its_person(owner, person):
    ben = person("ben").client
    revoke = re.search(r"/account/tokens/\w+/revoke", ben.get("/account").text)[0]
    assert submit(owner, revoke, form_at="/account").status_code == 404
    ben.post(revoke)
    assert ben.get("/api/plans").status_code == 401


def test_diet_and_allergies_are_checked_and_kept(person):
    ben = person("ben").client
    assert ben.put("/api/account/table", json={"allergies": ["mondays"]}).status_code == 400
    assert ben.post("/account/table", data={"servings": "many"}).status_code == 400
    ben.post("/account/table", data={"servings": "3", "diet": "vegan", "allergies": ["soy", "sesame"]})
    kept = {"servings": 3, "diet": "vegan", "allergies": ["soy", "sesame"], "units": "original"}
    assert ben.get("/api/account/table").json == kept


def test_an_export_holds_a_persons_own_data_and_no_secret(person, services):
    ana, ben = person("ana"), person("ben")
    store_own(services.graph, ana.id, "Secret Stew")
    store_own(services.graph, ben.id, "Ben's Broth")
    catalog.star(services.graph, ben.id, store_public(services.graph, "Pea Soup").id)
    ben.client.post("/api/prompts", json={"dish": "chili"})
    reply = ben.client.get("/api/account/export")
    assert [kept["recipe"]["title"] for kept in reply.json["catalog"]] == ["Ben's Broth", "Pea Soup"]
    assert "chili" in reply.text and "digest" not in reply.text and ana.id not in reply.text


def test_an_export_keeps_the_note_on_a_recipe_that_lost_its_star(person, services):
    ben = person("ben").client
    soup, stew = (store_public(services.graph, title) for title in ("Pea Soup", "Bean Stew"))
    for stored in (soup, stew):
        ben.put(f"/api/recipes/{stored.id}/star")
    ben.patch(f"/api/recipes/{soup.id}/marks", json={"note": "Too salty"})
    for stored in (soup, stew):
        ben.delete(f"/api/recipes/{stored.id}/star")
    export = ben.get("/api/account/export").json
    assert export["catalog"] == []
    assert [(kept["title"], kept["entry"]["note"]) for kept in export["unstarred"]] == [("Pea Soup", "Too salty")]


def test_deleting_a_person_removes_their_data_but_the_last_owner_stays(owner, person, services):
    ben = person("ben")
    broth = store_own(services.graph, ben.id, "Ben's Broth")
    ben.client.post("/api/prompts", json={"dish": "chili"})
    submit(owner, f"/people/{ben.id}/delete", form_at="/people")
    assert services.graph.recipe(broth.id) is None and ben.client.get("/api/plans").status_code == 401
    assert "needs an owner" in submit(owner, "/account/delete", form_at="/account", current=PASSWORD).text
    assert is_logged_in(owner)
