"""Favourite sites."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "favourite_sites",
        sa.Column("origin", sa.String(300), nullable=False),
        sa.Column("wanted", sa.Boolean, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("origin", name="pk_favourite_sites"),
    )
