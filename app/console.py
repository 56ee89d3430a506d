"""What the host's terminal says of sharing."""

import sys

import segno
import typer

from app.access import admission
from app.access.site import Site
from app.access.tunnel import DOWNLOADS, INSTALL
from app.storage import catalogue


def report_sharing(site: Site) -> None:
    tunnel = site.tunnel
    again = "Share again from a table's Invite dialog."
    match tunnel.state:
        case "missing":
            how = f"Install it with `{INSTALL}`, or from" if INSTALL else "Install it from"
            typer.echo(f"Not shared: that needs Cloudflare's free program cloudflared. {how}\n\n    {DOWNLOADS}\n")
        case "starting":
            typer.echo("Asking Cloudflare for an address on the internet...")
        case "open":
            typer.echo(
                f"Shared over the internet, through Cloudflare, until you stop Entaku:\n\n    {site.shared_address}\n\n"
                "Anyone can reach that address, but only an invite link lets them join a table.\n"
                "Press Invite at a table for its link and QR code."
            )
            # An invite is a secret, which a log should not keep.
            if sys.stdout.isatty():
                site.hub.spawn(_show_latest_invite(site))
        case "retrying":
            typer.echo("The tunnel has dropped, and is trying to connect again.")
        case "failed":
            typer.echo(f"Not shared: cloudflared gave no address. {tunnel.cause}\n{again}")
        case "dropped":
            typer.echo(f"The tunnel has dropped, and its address is gone. {again}")
        case "off":
            typer.echo("Sharing is off.")


async def _show_latest_invite(site: Site) -> None:
    database = site.hub.database
    if tables := await database.read(catalogue.list_tables, database):
        room = await site.hub.room(tables[0].id)
        invite = admission.invite_link(site, site.shared_address, room)
        typer.echo(f"\nThe invite to the table that was played last:\n\n    {invite}\n")
        segno.make(invite, error="l").terminal(compact=True, border=2)
