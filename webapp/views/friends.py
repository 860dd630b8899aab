"""Asking, accepting and removing friends."""

from dataclasses import dataclass

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from household import friends
from trivet.errors import BadInput, NotFound
from webapp.api import documented, json_body, json_reply
from webapp.context import current_user, services
from webapp.limits import per_person

bp = Blueprint("friends", __name__)


@dataclass(frozen=True)
class FriendRequest:
    name: str


def _circle() -> list[friends.Friend]:
    return friends.circle(services().graph, services().db, current_user().id)


def _ask(name: str) -> friends.Friend:
    per_person("friend requests", "20 per minute")
    return friends.ask(services().graph, services().db, current_user().id, name)


@bp.get("/friends")
def index() -> ResponseReturnValue:
    return render_template("friends/index.html", circle=_circle())


@bp.post("/friends")
def ask_by_form() -> ResponseReturnValue:
    name = request.form.get("name", "")
    try:
        friend = _ask(name)
    except (BadInput, NotFound) as error:
        return render_template("friends/index.html", circle=_circle(), name=name, problem=str(error)), error.status
    accepted = friend.standing == "friend"
    flash(f"You and {friend.name} are friends." if accepted else f"{friend.name} will find your request under Friends.")
    return redirect(url_for(".index"), 303)


@bp.get("/api/friends")
@documented(reply=list[friends.Friend])
def listing() -> ResponseReturnValue:
    """Your friends, those whom you have `asked`, and those who are `asking` you."""
    return json_reply(_circle())


@bp.post("/api/friends")
@documented(body=FriendRequest, reply=friends.Friend)
def ask() -> ResponseReturnValue:
    """Ask someone, by their login name, to be your friend."""
    return json_reply(_ask(json_body(FriendRequest).name))


@bp.put("/api/friends/<person_id>")
@documented(status=204)
def accept(person_id: str) -> ResponseReturnValue:
    """Accept a request."""
    friends.accept(services().graph, services().db, current_user().id, person_id)
    return "", 204


@bp.delete("/api/friends/<person_id>")
@documented(status=204)
def remove(person_id: str) -> ResponseReturnValue:
    """Decline or withdraw a request, or remove a friend and all that you share with each other."""
    friends.remove(services().graph, services().db, current_user().id, person_id)
    return "", 204
