from sqlalchemy import Column, ForeignKey, LargeBinary, String, Table

from storage.tables.base import metadata

# Keyed by a digest of the model and the text, so an edit or another model never meets a stale vector.
text_vectors = Table(
    "text_vectors",
    metadata,
    Column("org_id", ForeignKey("organisations.id", ondelete="CASCADE"), primary_key=True),
    Column("id", String(24), primary_key=True),
    Column("vector", LargeBinary, nullable=False),
)
