"""Organisations and their records."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _org_id(table: str) -> sa.Column[str]:
    key = sa.ForeignKey("organisations.id", name=f"fk_{table}_org_id", ondelete="CASCADE")
    return sa.Column("org_id", sa.String(24), key, nullable=False)


def _records(table: str, texts: str, *columns: sa.Column[Any]) -> None:
    op.create_table(
        table,
        _org_id(table),
        sa.Column("id", sa.String(24), nullable=False),
        *columns,
        *(sa.Column(name, sa.Text, nullable=False) for name in texts.split()),
        sa.PrimaryKeyConstraint("org_id", "id", name=f"pk_{table}"),
    )


def _organisations() -> None:
    op.create_table(
        "organisations",
        sa.Column("id", sa.String(24), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("profile_json", sa.Text, nullable=False),
        sa.Column("is_demo", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_organisations"),
    )
    person = sa.ForeignKey("users.id", name="fk_memberships_user_id", ondelete="CASCADE")
    op.create_table(
        "memberships",
        _org_id("memberships"),
        sa.Column("user_id", sa.String(24), person, nullable=False),
        sa.Column("is_owner", sa.Boolean, nullable=False),
        sa.Column("joined_at", sa.Double, nullable=False),
        sa.Column("chosen_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("org_id", "user_id", name="pk_memberships"),
    )
    op.create_index("ix_memberships_user_id", "memberships", ["user_id"])


def upgrade() -> None:
    _organisations()
    _records(
        "sale_lines",
        "item item_key order_ref category",
        sa.Column("day", sa.String(10), nullable=False),
        sa.Column("at", sa.String(8)),
        sa.Column("quantity", sa.Double, nullable=False),
        sa.Column("amount", sa.Double),
        sa.Column("guests", sa.Integer),
    )
    _records(
        "day_covers",
        "",
        sa.Column("day", sa.String(10), nullable=False),
        sa.Column("covers", sa.Integer, nullable=False),
    )
    _records(
        "reservations",
        "status name table_name source note reference",
        sa.Column("day", sa.String(10), nullable=False),
        sa.Column("at", sa.String(8)),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("made_on", sa.String(10)),
    )
    _records(
        "menu_items",
        "name category",
        sa.Column("price", sa.Double),
        sa.Column("cost", sa.Double),
        sa.Column("linked", sa.Text),
    )
    _records(
        "stock_items",
        "name unit supplier",
        sa.Column("quantity", sa.Double, nullable=False),
        sa.Column("reorder_level", sa.Double),
        sa.Column("unit_cost", sa.Double),
        sa.Column("use_by", sa.String(10)),
    )
    _records("guest_feedback", "text source", sa.Column("day", sa.String(10)), sa.Column("rating", sa.Double))
    _records("procedures", "title text category")
    for table in ("sale_lines", "reservations"):
        op.create_index(f"ix_{table}_org_id_day", table, ["org_id", "day"])
