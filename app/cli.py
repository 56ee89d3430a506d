"""The `entaku` command. Each subcommand imports what it needs, so that `play` starts without the server."""

import json
from pathlib import Path
from random import SystemRandom
from typing import Annotated

import typer

from engine import limits
from engine.errors import Refusal
from engine.reading import Json

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@cli.callback()
def entaku() -> None:
    """A virtual tabletop that knows the rules."""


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


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal("unreadable", error.strerror or str(error)) from None


def _print(document: Json) -> None:
    # Bytes, because a Windows console's own encoding may lack a name's characters.
    typer.echo(json.dumps(document, ensure_ascii=False).encode(errors="replace"))


def main() -> None:
    cli()
