"""Bringing a database's columns up to date, once, however many processes start together."""

import secrets

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, insert, select
from sqlmodel import col

from app import paths
from app.storage import snapshots
from app.storage.database import Database, StorageError
from app.storage.models import ServerValue

_ADVISORY_LOCK = 0x656E74616B75


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(paths.MIGRATIONS).replace("%", "%%"))
    return config


def revision_of(connection: Connection) -> str | None:
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision not in (None, *(script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions())):
        raise StorageError("This database was written by a newer Entaku. Upgrade Entaku to open it.")
    return revision


def upgrade(connection: Connection, revision: str) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def migrate(database: Database) -> dict[str, str]:
    """Migrate, and return the server's own secrets, which are made on the first start."""
    if database.file is not None and not database.file.exists():
        # It holds the host key, and SQLite gives its other files the same mode.
        database.file.touch(mode=0o600)
    with database.engine.begin() as connection:
        lock = f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})" if database.shared else "BEGIN IMMEDIATE"
        connection.exec_driver_sql(lock)
        if database.shared:
            _check_encoding(connection)
        current = revision_of(connection)
        if current != ScriptDirectory.from_config(_config()).get_current_head():
            if current is not None and database.file is not None:
                snapshots.before_migration(database.file)
            upgrade(connection, "head")
        return _server_values(connection)


def _check_encoding(connection: Connection) -> None:
    # SQL_ASCII keeps whatever bytes it is given. Any other would refuse somebody's name in the middle of a game.
    if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) not in ("UTF8", "SQL_ASCII"):
        raise StorageError(
            f"This database's encoding is {encoding}, which cannot hold every language. "
            "Make one with: createdb --encoding=UTF8 --template=template0 --locale=C NAME"
        )


def _server_values(connection: Connection) -> dict[str, str]:
    values = dict(connection.execute(select(col(ServerValue.name), col(ServerValue.value))).all())
    for name in {"host_key", "signing_key"} - values.keys():
        values[name] = secrets.token_urlsafe(24)
        connection.execute(insert(ServerValue).values(name=name, value=values[name]))
    return values
