import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from storage.database import Database
from storage.tables import all_tables
from trivet.errors import BadSetup


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, settings):
    db = Database(
        settings.changed(DATABASE_URL=request.getfixturevalue("postgres_url") if request.param == "postgres" else "")
    )
    yield db
    db.close()


def test_the_migrations_make_the_tables_that_the_code_declares(db):
    db.migrate()
    db.migrate()
    with db.read() as sql:
        assert compare_metadata(MigrationContext.configure(sql), all_tables()) == []


def test_a_database_from_a_newer_release_is_refused(db):
    db.migrate()
    with db.write() as sql:
        sql.exec_driver_sql("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(BadSetup, match="newer Trivet"):
        db.migrate()


def test_every_row_of_a_person_goes_with_them():
    keys = [key for table in all_tables().tables.values() for key in table.foreign_keys]
    to_users = [key for key in keys if key.column.table.name == "users"]
    assert to_users and [key for key in to_users if key.ondelete not in ("CASCADE", "SET NULL")] == []


def test_a_bad_database_url_is_refused_without_echoing_it(settings):
    with pytest.raises(BadSetup, match="DATABASE_URL") as refusal:
        Database(settings.changed(DATABASE_URL="mysql://user:hunter22@host/db"))
    assert "hunter22" not in str(refusal.value)
