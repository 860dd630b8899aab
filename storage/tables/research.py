from sqlalchemy import Boolean, Column, Double, String, Table

from storage.tables.base import metadata

# Only the owner's changes to the default list, so that a release can mend the defaults.
favourite_sites = Table(
    "favourite_sites",
    metadata,
    Column("origin", String(300), primary_key=True),
    Column("wanted", Boolean, nullable=False),
    Column("changed_at", Double, nullable=False),
)
