"""The `entaku` command. Each subcommand imports what it needs, so that `play` starts without the server."""

import io
import json
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from engine.core import limits
from engine.core.autopilot import Play
from engine.core.errors import Refusal
from engine.core.reading import Json
from engine.core.shipped import unmarked

if TYPE_CHECKING:
    from app.settings import Settings

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


Host = Annotated[
    str | None, typer.Option(help="The address to listen on: 127.0.0.1, or 0.0.0.0 for the whole network.")
]
Port = Annotated[int | None, typer.Option(parser=int, help="The port to listen on: 8000, or 0 for any free one.")]
DataDir = Annotated[Path | None, typer.Option(help="The folder that holds the database.")]
Share = Annotated[bool, typer.Option("--share", help="Share it over the internet, through cloudflared.")]
Browse = Annotated[bool, typer.Option("--open", help="Open the host's link in a browser.")]


@cli.callback(invoke_without_command=True)
def entaku(
    context: typer.Context,
    host: Host = None,
    port: Port = None,
    data_dir: DataDir = None,
    share: Share = False,
    browse: Browse = False,
) -> None:
    """A virtual tabletop that knows the rules. With no command, it serves."""
    context.obj = {"host": host, "port": port, "data_dir": data_dir}
    context.meta.update(share=share, browse=browse)
    if context.invoked_subcommand is None:
        serve(context)


@cli.command()
def serve(
    context: typer.Context,
    host: Host = None,
    port: Port = None,
    data_dir: DataDir = None,
    share: Share = False,
    browse: Browse = False,
) -> None:
    """Migrate the database, serve, and print the host's link."""
    from app import launcher

    with _explained():
        settings = _settings(context, host=host, port=port, data_dir=data_dir)
        launcher.serve(settings, share or context.meta["share"], browse or context.meta["browse"])


@cli.command()
def play(files: Annotated[list[Path], typer.Argument(metavar="FILE...")]) -> None:
    """Play each encounter file's steps with no server, and print one line of JSON for each."""
    from engine.formats.text import parse_document
    from engine.table import script

    failed = False
    for file in files:
        try:
            _print(script.play(parse_document(_read(file)), SystemRandom()))
        except Refusal as refusal:
            failed = True
            _print({"error": f"{file.name}: {refusal}"})
    raise typer.Exit(failed)


def _count(most: int, of: str) -> Any:
    """Read by `int`, which takes full-width digits as Typer's own numbers do not."""

    def number(text: str) -> int:
        if not 1 <= (count := int(text)) <= most:
            raise ValueError(f"must be from 1 to {most}")
        return count

    return typer.Option(parser=number, help=f"{of}: 1 to {most}.")


@cli.command()
def simulate(
    file: Path,
    fights: Annotated[int, _count(limits.FIGHTS, "How many times to fight it")] = 1000,
    seed: Annotated[int | None, typer.Option(parser=int, help="The same seed gives the same result.")] = None,
    jobs: Annotated[int, _count(limits.JOBS, "How many processes share the fights")] = 1,
    party: Annotated[Play, typer.Option(case_sensitive=False, help="How well the party is played.")] = "skilled",
) -> None:
    """Fight an encounter file many times with the autopilot on both sides, and print one line of JSON."""
    from engine.formats.encounter import read_encounter
    from engine.formats.text import parse_document
    from engine.simulation.runs import run
    from engine.simulation.statistics import Statistics
    from engine.simulation.trials import Trial

    try:
        encounter = read_encounter(parse_document(_read(file)))
        trial = Trial.of(encounter.ruleset, encounter.state, party)
    except Refusal as refusal:
        _fail(f"{file.name}: {refusal}")
    seed = SystemRandom().getrandbits(32) if seed is None else seed
    statistics, records = Statistics(trial.fighters), run(trial, fights, seed, jobs)
    with typer.progressbar(records, fights, file=sys.stderr, hidden=not sys.stderr.isatty(), show_pos=True) as bar:
        for record in bar:
            statistics.add(record)
    _print(statistics.summary() | {"seed": seed})


@cli.command()
def convert(file: Path) -> None:
    """Read a file of any supported format, and print it as an encounter file in JSON."""
    from engine.formats import convert

    try:
        _print(convert.convert(_read(file), file.name))
    except Refusal as refusal:
        _fail(f"{file.name}: {refusal}")


@cli.command()
def backup(context: typer.Context, file: Path, data_dir: DataDir = None) -> None:
    """Write every table, upload and the library to one file. It is safe while serving."""
    from app.storage import archives
    from app.storage.database import Database

    with _explained(), closing(Database.of(_settings(context, data_dir=data_dir))) as database:
        archives.back_up(database, file)
    typer.echo(f"Backed up to {file}.")


@cli.command()
def restore(
    context: typer.Context,
    file: Path,
    data_dir: DataDir = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the tables that the database holds.")] = False,
) -> None:
    """Fill the database from a backup. Stop the server first."""
    from app.storage import archives
    from app.storage.database import Database

    with _explained(), closing(Database.of(_settings(context, data_dir=data_dir))) as database:
        if damaged := archives.restore(database, file, force):
            typer.echo(f"The database was damaged. It is set aside as {damaged}.")
    typer.echo(f"Restored from {file}.")


def _settings(context: typer.Context, **flags: object) -> "Settings":
    from app.settings import Settings

    given: Json = {name: value for name, value in (*context.obj.items(), *flags.items()) if value is not None}
    return Settings(**given)


@contextmanager
def _explained() -> Iterator[None]:
    """Turn what a host can put right into one line, with no traceback."""
    from pydantic import ValidationError
    from sqlalchemy.exc import DBAPIError

    from app.storage.database import StorageError, is_damage

    try:
        yield
    except ValidationError as error:
        _fail("; ".join(f"ENTAKU_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors()))
    except DBAPIError as error:
        hint = ". To go back to a backup: entaku restore FILE --force" if is_damage(error.orig) else ""
        _fail(f"Cannot use the database: {str(error.orig).strip().splitlines()[0]}{hint}")
    except (StorageError, OSError, sqlite3.Error) as error:
        _fail(str(error))


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal("unreadable", error.strerror or str(error)) from None


def _print(document: Json) -> None:
    # Bytes, because a Windows console's own encoding may lack a name's characters. TOML has dates, and JSON none.
    typer.echo(unmarked(json.dumps(document, ensure_ascii=False, default=str)).encode(errors="replace"))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it is in a code page that may lack a file name's characters.
        sys.stdout.reconfigure(errors="backslashreplace")
    cli()
