"""Invitation, password and share links, which are opened on someone else's device."""

import pytest

from household import accounts, links, network


@pytest.mark.parametrize(
    ("variables", "opened_at", "client", "expected"),
    [
        ({"TRIVET_HOST": "0.0.0.0"}, "http://127.0.0.1:8000/", "127.0.0.1", "http://192.168.1.20:8000"),
        ({"TRIVET_HOST": "0.0.0.0"}, "http://kitchen.local:8000/", "127.0.0.1", "http://kitchen.local:8000"),
        ({"TRIVET_HOST": "0.0.0.0"}, "http://localhost:9000/", "172.17.0.1", "http://localhost:9000"),
        ({"TRIVET_BASE_URL": "https://kitchen.test"}, "http://localhost/", "127.0.0.1", "https://kitchen.test"),
        ({}, "http://127.0.0.1:8000/", "127.0.0.1", "http://127.0.0.1:8000"),
    ],
)
def test_links_start_with_an_address_that_others_reach(settings, monkeypatch, variables, opened_at, client, expected):
    monkeypatch.setattr(network, "lan_address", lambda: "192.168.1.20")
    assert network.address_for_others(settings.changed(**variables), opened_at, client) == expected


def test_a_link_that_works_only_on_this_machine_says_so(person):
    invite = person("olive").client.post
    assert "only on this machine" in invite("/people/invitations").text
    assert "only on this machine" not in invite("/people/invitations", base_url="http://kitchen.local").text


def test_a_new_password_ends_an_unused_password_link(services):
    ana, ben = (accounts.add_user(services.db, name) for name in ("ana", "ben"))
    tokens = [links.issue(services.db, "password", user.id) for user in (ana, ben)]
    accounts.set_password(services.db, ana.id, "a long password")
    assert [links.is_valid(services.db, "password", token) for token in tokens] == [False, True]
