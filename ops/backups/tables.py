"""SQL tables as JSON lines, the same on SQLite and PostgreSQL.

Columns are read from the database, not from the code, so that a backup fits the schema that it names even after
the code has moved on.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import JSON, Column, Connection, MetaData, Table, func, insert, inspect, select, text
from sqlalchemy.exc import DataError, IntegrityError

from storage.database import MIGRATIONS
from storage.tables import all_tables
from trivet.errors import BadInput

ROWS_AT_ONCE = 500
PICTURES_AT_ONCE = 8
VERSION_TABLE = "alembic_version"


def begin_snapshot(sql: Connection) -> None:
    """Have every read of this transaction see one moment. SQLite's always do."""
    if sql.dialect.name == "postgresql":
        sql.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))


def revision_of(sql: Connection) -> str:
    return str(sql.execute(text(f"SELECT version_num FROM {VERSION_TABLE}")).scalar_one())


def is_known(revision: str) -> bool:
    return revision in {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}


def stored_tables(sql: Connection, names: Collection[str]) -> list[Table]:
    """Those of `names` that exist, each after the tables that it refers to."""
    metadata = MetaData()
    metadata.reflect(sql, only=lambda name, _: name in names)
    return metadata.sorted_tables


def table_lines(sql: Connection, table: Table) -> Iterator[bytes]:
    rows = sql.execute(select(table).order_by(*table.primary_key).execution_options(yield_per=_batch_size(table)))
    for row in rows:
        yield msgspec.json.encode({str(name): value for name, value in row._mapping.items()}) + b"\n"


def start_afresh(sql: Connection, revision: str) -> list[Table]:
    """Drop Trivet's tables, and no others, and make them again as they were at `revision`."""
    for table in reversed(stored_tables(sql, {*all_tables().tables, VERSION_TABLE})):
        table.drop(sql)
    others = {*inspect(sql).get_table_names(), VERSION_TABLE}
    upgrade(sql, revision)
    return stored_tables(sql, set(inspect(sql).get_table_names()) - others)


def upgrade(sql: Connection, revision: str) -> None:
    config = _config()
    config.attributes["connection"] = sql
    command.upgrade(config, revision)


def fill(sql: Connection, table: Table, lines: Iterable[bytes]) -> None:
    """Raises BadInput for a row that the table does not take."""
    for column in table.columns:
        if isinstance(column.type, JSON):
            column.type.none_as_null = bool(column.nullable)
    rows = (_row(table, line) for line in lines)
    try:
        while batch := list(islice(rows, _batch_size(table))):
            sql.execute(insert(table), batch)
    except (ValueError, KeyError, RecursionError, OverflowError) as error:
        raise BadInput(f"The backup's table {table.name} has a damaged row ({error}).") from None
    except (DataError, IntegrityError) as error:
        raise BadInput(f"The database refuses a row of the backup's table {table.name}: {error.orig}") from None
    _continue_numbering(sql, table)


def _batch_size(table: Table) -> int:
    return PICTURES_AT_ONCE if any(column.type.python_type is bytes for column in table.columns) else ROWS_AT_ONCE


def _row(table: Table, line: bytes) -> dict[str, Any]:
    values = msgspec.json.decode(line, type=dict[str, Any])
    return {column.name: _value(column, values[column.name]) for column in table.columns}


def _value(column: Column[Any], value: object) -> object:
    if value is None or isinstance(column.type, JSON):
        return value
    return msgspec.convert(value, column.type.python_type, strict=False)


def _continue_numbering(sql: Connection, table: Table) -> None:
    """PostgreSQL's counters take no notice of rows that bring their own number."""
    column = table.autoincrement_column
    if sql.dialect.name == "postgresql" and column is not None:
        counter = func.pg_get_serial_sequence(sql.dialect.identifier_preparer.quote(table.name), column.name)
        sql.execute(select(func.setval(counter, func.coalesce(func.max(column), 0) + 1, False)))


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
