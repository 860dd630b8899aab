"""Service runs."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "service_runs",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("org_id", sa.String(24), sa.ForeignKey("organisations.id", ondelete="CASCADE"), nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("simulation", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("sent_at", sa.Double, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("snapshot", sa.Text),
    )
    op.create_index("service_runs_by_org", "service_runs", ["org_id", "created_at"])
    op.create_index("service_runs_by_status", "service_runs", ["status"])
