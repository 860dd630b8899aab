"""Embeddings of feedback and procedures."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "text_vectors",
        sa.Column("org_id", sa.String(24), sa.ForeignKey("organisations.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("vector", sa.LargeBinary, nullable=False),
    )
