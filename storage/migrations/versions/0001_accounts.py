"""Accounts, capture rows and chat sessions."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _user() -> sa.ForeignKey:
    return sa.ForeignKey("users.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False, unique=True),
        sa.Column("password_hash", sa.Text),
        sa.Column("is_owner", sa.Boolean, nullable=False),
        sa.Column("unclaimed", sa.Boolean, nullable=False),
        sa.Column("login_epoch", sa.Integer, nullable=False),
        sa.Column("table_json", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "api_tokens",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("user_id", sa.String(24), _user(), nullable=False, index=True),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("digest", sa.String(64), nullable=False, unique=True),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "one_time_links",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("purpose", sa.String(16), nullable=False),
        sa.Column("user_id", sa.String(24), _user()),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_table(
        "captures",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("user_id", sa.String(24), _user(), nullable=False, index=True),
        sa.Column("prompt_json", sa.Text, nullable=False),
        sa.Column("state", sa.String(16), nullable=False),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("losses", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False, index=True),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "confirmations",
        sa.Column("user_id", sa.String(24), _user(), primary_key=True),
        sa.Column("key", sa.String(24), primary_key=True),
        sa.Column("request", sa.String(24), nullable=False),
        sa.Column("plan_id", sa.String(24), nullable=False),
        sa.Column("created_at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "chat_sessions",
        sa.Column("user_id", sa.String(24), _user(), primary_key=True),
        sa.Column("session_id", sa.String(24), nullable=False),
        sa.Column("active_at", sa.Double, nullable=False),
    )
