"""Run by Alembic inside the transaction that `Database.migrate` opens."""

from alembic import context

from storage.tables.base import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, transactional_ddl=True)
with context.begin_transaction():
    context.run_migrations()
