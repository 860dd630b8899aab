"""Daily service runs."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "service_schedules",
        sa.Column("org_id", sa.String(24), sa.ForeignKey("organisations.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("at", sa.String(5), nullable=False),
        sa.Column("days_ahead", sa.Integer, nullable=False),
        sa.Column("starts", sa.String(5), nullable=False),
        sa.Column("ends", sa.String(5), nullable=False),
        sa.Column("last_day", sa.String(10)),
    )
