"""Migrations run on the connection that `app.storage.migrations` hands over, inside its lock and transaction."""

from alembic import context
from sqlmodel import SQLModel

import app.storage.models  # noqa: F401  (defines the tables)

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=SQLModel.metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
