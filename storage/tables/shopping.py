from sqlalchemy import Column, Double, ForeignKey, String, Table, Text

from storage.tables.base import metadata

# A recipe on a person's list, or a line that they typed. The lines are copied, so the list outlives the recipe.
shopping_sources = Table(
    "shopping_sources",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("id", String(24), primary_key=True),
    Column("kind", String(8), nullable=False),
    Column("recipe_json", Text, nullable=False),
    Column("factor", Text, nullable=False),
    Column("added_at", Double, nullable=False),
)

shopping_ticks = Table(
    "shopping_ticks",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("item_id", String(24), primary_key=True),
)
