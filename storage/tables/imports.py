from sqlalchemy import Column, Double, ForeignKey, Integer, LargeBinary, String, Table, Text

from storage.tables.base import metadata

imports = Table(
    "imports",
    metadata,
    Column("id", String(24), primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("state", String(16), nullable=False, index=True),
    Column("attempt", Integer, nullable=False),
    Column("total", Integer),
    Column("handled", Integer, nullable=False),
    Column("reason", Text, nullable=False),
    Column("report_json", Text, nullable=False),
    Column("sent_at", Double, nullable=False),
    Column("created_at", Double, nullable=False),
)

# The uploaded file, until its job ends.
import_parts = Table(
    "import_parts",
    metadata,
    Column("import_id", ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("data", LargeBinary, nullable=False),
)
