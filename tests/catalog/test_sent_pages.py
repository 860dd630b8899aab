import base64
import gzip
import io
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from tests.support.browser import PHONE, assert_accessible

PAGE = """<html><head><title>Crème Leeks</title></head><body><h1>Crème Leeks</h1>
<h2>Ingredients</h2><ul><li>2 leeks</li><li>20 g butter</li><li>100 ml cream</li><li>1 tsp salt</li></ul>
<h2>Method</h2><ol><li>Slice the leeks and fry them in the butter.</li><li>Add the cream and salt.</li></ol>
</body></html>"""
TEXT = "Leeks\n2 leeks\n20 g butter\nFry the leeks in the butter."


def packed(page):
    return base64.urlsafe_b64encode(gzip.compress(page.encode())).decode()


def test_a_sent_page_opens_in_the_check_form_and_is_not_saved(person):
    client = person("ana").client
    reply = client.post("/catalog/receive", data={"url": "https://a.test/leeks#top", "page": packed(PAGE)})
    assert all(text in reply.text for text in ("Check the recipe", "100 ml cream", 'value="https://a.test/leeks"'))
    assert "Leeks" not in client.get("/catalog").text


@pytest.mark.parametrize("more", ["", "\n1 egg"])
def test_a_sent_pages_picture_and_nutrition_go_through_the_form(person, monkeypatch, more):
    sent = []
    monkeypatch.setattr("webapp.views.recipes.send", sent.append)
    data = '{"@type": "Recipe", "image": "https://a.test/leeks.jpg", "nutrition": {"calories": "210 kcal"}}'
    page = PAGE.replace("</head>", f'<script type="application/ld+json">{data}</script></head>')
    client = person("ana").client
    form = LexborHTMLParser(client.post("/catalog/receive", data={"page": packed(page)}).text)
    fields = {"title": "Leeks", "extras": form.css_first("[name=extras]").attrs["value"]}
    fields["ingredients"] = form.css_first("[name=ingredients]").text() + more
    saved = client.post("/recipes/new", data=fields, follow_redirects=True)
    assert ("210 kcal" in saved.text, "ingredients were changed" in saved.text) == (not more, bool(more))
    assert [task.args for task in sent] == [(saved.request.path.rpartition("/")[2],)]


def test_a_pages_notes_go_through_the_form_and_stand_under_the_directions(person):
    page = PAGE.replace("2 leeks", "2 leeks (see note)").replace(
        "</ol>", "</ol><h2>Notes</h2><p>Thin ones are best.</p>"
    )
    client = person("ana").client
    form = LexborHTMLParser(client.post("/catalog/receive", data={"page": packed(page)}).text)
    fields = {name: form.css_first(f"textarea[name={name}]").text() for name in ("ingredients", "description")}
    saved = LexborHTMLParser(client.post("/recipes/new", data={"title": "Leeks", **fields}, follow_redirects=True).text)
    assert [note.text() for note in saved.css(".description, .page-notes p")] == ["Thin ones are best."]


def test_damaged_extras_do_not_lose_the_recipe(person):
    extras = '{"picture_url": "javascript:x", "nutrition": [], "ingredients": []}'
    fields = {"title": "Leeks", "ingredients": "2 leeks", "extras": extras}
    saved = person("ana").client.post("/recipes/new", data=fields, follow_redirects=True)
    assert ("Saved without" in saved.text, "javascript:x" in saved.text) == (True, False)


@pytest.mark.parametrize(
    ("page", "status", "reason"),
    [
        (packed(PAGE)[:-40], 400, "cut short"),
        (packed(" " * 9_000_000), 413, "larger than 8 MB"),
        (packed("<h1>Just a moment</h1>"), 400, "no recipe"),
    ],
    ids=["damaged", "huge", "no recipe"],
)
def test_a_page_that_cannot_be_read_says_why_and_offers_pasting(person, page, status, reason):
    reply = person("ana").client.post("/catalog/receive", data={"page": page, "url": "javascript:alert(1)"})
    assert (reply.status_code, reason in reply.text, "Read the text" in reply.text) == (status, True, True)
    assert "javascript:" not in reply.text


def test_share_takes_an_address_a_text_or_a_saved_page(person):
    client = person("ana").client
    reply = client.post("/catalog/share", data={"text": "Look! https://a.test/leeks"})
    assert reply.location == "/catalog/add?url=https://a.test/leeks"
    assert "20 g butter" in client.post("/catalog/share", data={"text": TEXT}).text
    assert "no ingredients" in client.post("/catalog/share", data={"text": "See\nyou\nlater"}).text
    assert "100 ml cream" in client.post("/catalog/share", data={"page": (io.BytesIO(PAGE.encode()), "a.html")}).text


def test_only_the_phone_itself_may_share_without_a_csrf_token(app, person, services):
    from household import logins

    user, browser = person("ana").user, app.test_client()
    with browser.session_transaction() as session:
        session["login"] = [user.id, logins.begin(services.db, user)]

    def status(path, site):
        return browser.post(path, data={"text": TEXT}, headers={"Sec-Fetch-Site": site}).status_code

    assert [status("/catalog/share", site) for site in ("none", "cross-site", "same-site")] == [200, 403, 403]
    assert status("/recipes/new", "none") == 403


def test_the_bookmarklet_sends_a_page_from_a_site_with_the_strictest_policies(cook):
    page = cook("ana", viewport=PHONE).page
    page.goto("/catalog/send")
    link = page.get_by_role("link", name="Send to Trivet")
    page.wait_for_function("() => document.getElementById('bookmarklet').protocol === 'javascript:'")
    bookmark = link.get_attribute("href")
    assert_accessible(page)

    policy = "default-src 'none'; form-action 'none'; require-trusted-types-for 'script'"
    headers = {"Content-Security-Policy": policy, "Cross-Origin-Opener-Policy": "same-origin"}
    site = "http://127.0.0.99:8099/leeks"
    page.route(site, lambda route: route.fulfill(body=PAGE, content_type="text/html; charset=utf-8", headers=headers))
    page.goto(site)
    # A browser runs a bookmark's code outside the page's policy, as it does this.
    page.evaluate(unquote(bookmark.removeprefix("javascript:")))
    expect(page.get_by_label("Title")).to_have_value("Crème Leeks")
    expect(page.get_by_label("Source")).to_have_value(site)
    page.get_by_role("button", name="Save recipe").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Crème Leeks")
