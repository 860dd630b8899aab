from sqlalchemy import Column, ForeignKey, Integer, String, Table

from storage.tables.base import metadata

# At most one for each organisation. Times and days are its own, as ISO text.
service_schedules = Table(
    "service_schedules",
    metadata,
    Column("org_id", ForeignKey("organisations.id", ondelete="CASCADE"), primary_key=True),
    Column("at", String(5), nullable=False),
    Column("days_ahead", Integer, nullable=False),
    Column("starts", String(5), nullable=False),
    Column("ends", String(5), nullable=False),
    Column("last_day", String(10)),
)
