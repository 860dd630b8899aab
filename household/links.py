"""One-time links: to make the owner, to join, and to set a password. Only a digest of each token is stored."""

import hashlib
import secrets
import time
from typing import Literal

from sqlalchemy import ColumnElement, Connection, and_, delete, insert, select

from storage.database import Database
from storage.tables.accounts import one_time_links as links
from trivet.errors import NotFound

Purpose = Literal["owner", "invitation", "password"]
VALID_DAYS = 7
EXPIRED = "This link has been used or has expired. Ask for a new one."


def digest(token: str) -> str:
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()


def issue(db: Database, purpose: Purpose, user_id: str | None = None) -> str:
    token, now = secrets.token_urlsafe(24), time.time()
    with db.write() as sql:
        sql.execute(delete(links).where(links.c.expires_at < now))
        if purpose == "password":
            withdraw_password_link(sql, user_id)
        expires_at = now + VALID_DAYS * 86400
        sql.execute(insert(links).values(digest=digest(token), purpose=purpose, user_id=user_id, expires_at=expires_at))
    return token


def _usable(purpose: Purpose, token: str) -> ColumnElement[bool]:
    return and_(links.c.digest == digest(token), links.c.purpose == purpose, links.c.expires_at > time.time())


def is_valid(db: Database, purpose: Purpose, token: str) -> bool:
    with db.read() as sql:
        return sql.execute(select(links.c.digest).where(_usable(purpose, token))).first() is not None


def redeem(sql: Connection, purpose: Purpose, token: str) -> str | None:
    """Use the link up, within the caller's transaction. Gives its user's id; raises NotFound."""
    row = sql.execute(delete(links).where(_usable(purpose, token)).returning(links.c.user_id)).first()
    if row is None:
        raise NotFound(EXPIRED)
    user_id: str | None = row.user_id
    return user_id


def withdraw_password_link(sql: Connection, user_id: str | None) -> None:
    sql.execute(delete(links).where(links.c.purpose == "password", links.c.user_id == user_id))


def withdraw_invitations(db: Database) -> int:
    with db.write() as sql:
        return sql.execute(delete(links).where(links.c.purpose == "invitation")).rowcount
