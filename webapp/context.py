"""What a view asks for: the clients, the person, and an address that works on their other devices."""

from typing import Any

from flask import current_app, g, request, url_for

from household.accounts import User
from household.network import address_for_others
from trivet.errors import NotLoggedIn
from trivet.services import Services


def services() -> Services:
    clients: Services = current_app.extensions["services"]
    return clients


def visitor() -> User | None:
    user: User | None = g.get("user")
    return user


def current_user() -> User:
    if user := visitor():
        return user
    raise NotLoggedIn("Log in, or send a token as `Authorization: Bearer TOKEN`.")


def full_link(endpoint: str, **values: Any) -> str:
    """An address to hand to someone else, on TRIVET_BASE_URL when that is set."""
    start = address_for_others(services().settings, request.host_url, request.remote_addr or "")
    return start + url_for(endpoint, **values)


def wants_json() -> bool:
    asked = request.accept_mimetypes.best == "application/json"
    return asked or request.path.startswith("/api/") or "Authorization" in request.headers
