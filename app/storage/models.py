"""The database's tables. Alembic owns these columns; `formats.py` owns the JSON inside them."""

from sqlalchemy import Index, LargeBinary, Text, text
from sqlmodel import Field, SQLModel


class ServerValue(SQLModel, table=True):
    """A value made once for the whole server, such as the host key."""

    __tablename__ = "server_values"

    name: str = Field(primary_key=True)
    value: str


class GameTable(SQLModel, table=True):
    """What the lobby lists. Everything else about a table is in its journal."""

    __tablename__ = "game_tables"

    id: str = Field(primary_key=True)
    name: str
    ruleset: str
    created: float


class Entry(SQLModel, table=True):
    """One command's result: the records that it changed, and what it logged."""

    __tablename__ = "entries"
    __table_args__ = (
        Index(
            "entries_once",
            "table_id",
            "command_key",
            unique=True,
            sqlite_where=text("command_key IS NOT NULL"),
            postgresql_where=text("command_key IS NOT NULL"),
        ),
    )

    table_id: str = Field(primary_key=True, foreign_key="game_tables.id", ondelete="CASCADE")
    seq: int = Field(primary_key=True)
    at: float
    seat: str
    command_key: str | None = None
    command: str = Field(sa_type=Text)
    changes: str = Field(sa_type=Text)
    events: str | None = Field(default=None, sa_type=Text)


class Checkpoint(SQLModel, table=True):
    """All of a table's records after an entry, compressed. The entries up to the next one share its format."""

    __tablename__ = "checkpoints"

    table_id: str = Field(primary_key=True, foreign_key="game_tables.id", ondelete="CASCADE")
    seq: int = Field(primary_key=True)
    format: int
    records: bytes = Field(sa_type=LargeBinary)


class Upload(SQLModel, table=True):
    """A picture or a piece of music. It is in the database so that every process and every backup has it."""

    __tablename__ = "uploads"

    table_id: str = Field(primary_key=True, foreign_key="game_tables.id", ondelete="CASCADE")
    id: str = Field(primary_key=True)
    kind: str
    seat: str = ""
    name: str = ""
    content_type: str
    width: int = 0
    height: int = 0
    size: int = 0
    data: bytes = Field(sa_type=LargeBinary)


class LibraryEntry(SQLModel, table=True):
    """A skill, item or the like, shared by all the tables of one ruleset."""

    __tablename__ = "library"

    ruleset: str = Field(primary_key=True)
    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    document: str = Field(sa_type=Text)
