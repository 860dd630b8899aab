from sqlalchemy import BigInteger, Column, Double, Integer, String, Table, Text

from storage.tables.base import metadata

model_calls = Table(
    "model_calls",
    metadata,
    Column("id", String(24), primary_key=True),
    Column("at", Double, nullable=False, index=True),
    # The UTC date of `at`, so that both databases group by day in the same words.
    Column("day", String(10), nullable=False, index=True),
    Column("purpose", Text, nullable=False),
    Column("provider", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("tokens_in", BigInteger, nullable=False),
    Column("tokens_out", BigInteger, nullable=False),
    Column("seconds", Double, nullable=False),
)

# At most one row.
token_cap = Table(
    "token_cap",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("daily_tokens", BigInteger, nullable=False),
)
