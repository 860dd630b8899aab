from sqlalchemy import Column, Double, ForeignKey, String, Table, UniqueConstraint

from storage.tables.base import metadata

public_links = Table(
    "public_links",
    metadata,
    # Kept as it is, unlike other tokens, so that its maker can copy the link again.
    Column("token", String(32), primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    Column("kind", String(8), nullable=False),
    Column("item_id", String(64), nullable=False),
    Column("created_at", Double, nullable=False),
    UniqueConstraint("item_id", "kind", "user_id"),
)
