"""Public links."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "public_links",
        sa.Column("token", sa.String(32), nullable=False),
        sa.Column("user_id", sa.String(24), nullable=False),
        sa.Column("kind", sa.String(8), nullable=False),
        sa.Column("item_id", sa.String(64), nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("token", name="pk_public_links"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_public_links_user_id", ondelete="CASCADE"),
        sa.UniqueConstraint("item_id", "kind", "user_id", name="uq_public_links_item_id_kind_user_id"),
    )
