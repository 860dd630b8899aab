"""Every route, found by itself, asked for by an outsider and by another member."""

import re

import pytest

from household import tokens
from household.clipping import Clip, Clips
from scanner import records
from scanner.intake import PagePicture
from tests.graph.samples import add, make_friends, ready_plan
from trivet.ids import new_id

OPEN_TO_ALL = {
    "static",
    "entry.setup",
    "entry.login",
    "entry.join",
    "entry.choose_password",
    "health.healthz",
    "install.offline",
    "install.service_worker",
    "openapi.description",
    "public.show",
    "public.recipe",
    "public.picture",
}
OWNERS_PAGES = ("/people", "/status", "/metrics", "/sites", "/usage", "/scans/languages")
SECRET = "Quokka"
BODY = {"title": "Mine", "ingredients": ["1 egg"], "note": "x", "friend_ids": [], "link": True}


@pytest.fixture
def anas(person, services, app):
    """The id of each thing that Ana owns, by the name that routes give it. Each thing holds the secret word."""
    ana, graph, db = person("ana"), services.graph, services.db
    stored = add(graph, f"{SECRET} Stew", f"1 {SECRET}", owner=ana.id)
    make_friends(graph, ana.id, person("cat").id)
    ana.client.patch(f"/api/recipes/{stored.id}/marks", json={"note": SECRET, "tags": [SECRET]})
    ana.client.put(f"/api/shopping/recipes/{stored.id}")
    tokens.issue_token(db, ana.id, SECRET)
    clip = Clip(new_id(), ana.id, f"https://soups.test/{SECRET}", "queued", 0)
    return {
        "user_id": ana.id,
        "person_id": ana.id,
        "recipe_id": stored.id,
        "source_id": stored.id,
        "item_id": ana.client.get("/api/shopping").json["items"][0]["id"],
        "plan_id": ready_plan(graph, new_id(), stored, person=ana.id).id,
        "token_id": tokens.tokens_of(db, ana.id)[0].id,
        "clip_id": Clips(app.extensions["services"].redis).put(clip).id,
        "scan_id": records.add_scan(db, ana.id, [PagePicture(b"page", b"page")], ask_model=False).id,
    }


def calls(app, ids):
    """Each rule and method, with an address that names these things."""
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda found: ids.get(found[1], "1"), rule.rule)
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield rule, method, path


def holdings(client):
    export = client.get("/api/account/export")
    assert SECRET in export.text
    return export.json


def test_an_outsider_is_sent_to_log_in_everywhere_but_the_open_routes(app, anas):
    outsider, let_in = app.test_client(), set()
    for rule, method, path in calls(app, anas):
        reply = outsider.open(path, method=method, json=BODY)
        if reply.status_code != 401 and not (reply.location or "").startswith("/login"):
            let_in.add(rule.endpoint)
        assert SECRET not in reply.text, (method, path)
    assert let_in == OPEN_TO_ALL


def test_another_member_finds_none_of_ones_things_and_changes_none(app, anas, person):
    ana, ben = person("ana"), person("ben")
    before, asked = holdings(ana.client), set()
    for rule, method, path in calls(app, anas):
        names_hers = bool(rule.arguments & anas.keys())
        if not (names_hers or method == "GET" or path.startswith(OWNERS_PAGES)) or rule.endpoint == "health.healthz":
            continue
        reply = ben.client.open(path, method=method, json=BODY)
        assert SECRET not in reply.text, (method, path)
        # The restaurant workspace sends someone with no restaurant to its welcome page first.
        if (names_hers or path.startswith(OWNERS_PAGES)) and not path.startswith(("/service", "/api/v1")):
            assert reply.status_code == 404, (method, path)
            asked |= rule.arguments
    assert asked >= anas.keys()
    assert holdings(ana.client) == before
