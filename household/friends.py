"""Friends: the people with whom one can share."""

from dataclasses import dataclass

from household import accounts
from storage.database import Database
from storage.graph.store import Graph
from storage.graph.values import Standing
from trivet.errors import BadInput, NotFound
from trivet.text import one_line


@dataclass(frozen=True, slots=True)
class Friend:
    id: str
    name: str
    standing: Standing


def circle(graph: Graph, db: Database, person_id: str) -> list[Friend]:
    """Friends and open requests, by name."""
    friendships = graph.friendships(person_id)
    names = accounts.names_of(db, [one.other_id for one in friendships])
    known = [Friend(one.other_id, names[one.other_id], one.standing) for one in friendships if one.other_id in names]
    return sorted(known, key=lambda friend: friend.name.casefold())


def friends_of(graph: Graph, db: Database, person_id: str) -> list[Friend]:
    return [friend for friend in circle(graph, db, person_id) if friend.standing == "friend"]


def ask(graph: Graph, db: Database, person_id: str, name: str) -> Friend:
    """Asking someone who has asked already accepts their request."""
    other = accounts.find_by_name(db, name)
    if other is None:
        shown = one_line(name)[: accounts.MAX_NAME]
        raise NotFound(f"Nobody here is called “{shown}”. Use the name that they log in with.")
    if other.id == person_id:
        raise BadInput("That is your own name.")
    graph.befriend(person_id, other.id)
    return _in_circle(graph, db, person_id, other.id)


def accept(graph: Graph, db: Database, person_id: str, other_id: str) -> None:
    if _in_circle(graph, db, person_id, other_id).standing == "asked":
        raise NotFound("They have not asked to be your friend.")
    graph.befriend(person_id, other_id)


def remove(graph: Graph, db: Database, person_id: str, other_id: str) -> None:
    """Decline, withdraw or unfriend. All that the two shared with each other is taken back."""
    graph.unfriend(person_id, _in_circle(graph, db, person_id, other_id).id)


def _in_circle(graph: Graph, db: Database, person_id: str, other_id: str) -> Friend:
    for friend in circle(graph, db, person_id):
        if friend.id == other_id:
            return friend
    raise NotFound("There is no such friend or request.")
