"""`scorekeeper serve`."""

import io
from pathlib import Path

import click

from scorekeeper.cli.options import data_dir_option, database_option
from scorekeeper.server.settings import Settings, read_settings


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", default=8000, type=click.IntRange(0, 65535), show_default=True, help="0 takes a free one."
)
@click.option("--lan", is_flag=True, help="Listen on every interface, and show the address for phones.")
@data_dir_option
@database_option
def serve(host: str, port: int, lan: bool, data_dir: Path | None, database: str | None) -> None:
    """Serve the score pad."""
    from scorekeeper.server.application import server_app
    from scorekeeper.server.network import EVERY_INTERFACE
    from scorekeeper.server.serving import listen

    settings = read_settings(data_dir, database)
    host = EVERY_INTERFACE if lan else host
    app = server_app(settings, host)
    try:
        server = listen(app, host, port)
    except (OSError, ValueError) as error:
        raise click.ClickException(
            f"Cannot listen on {host} port {port}: {error}. Try another --port."
        ) from None
    port = int(getattr(server, "effective_port", port))
    shown = "localhost" if host == EVERY_INTERFACE else f"[{host}]" if ":" in host else host
    click.echo(f"Scorekeeper is at http://{shown}:{port}/ (Ctrl+C stops it)")
    if not database and settings.database_url.startswith("sqlite"):
        click.echo(f"Games are kept in {settings.database_url.removeprefix('sqlite:///')}")
    click.echo(lan_announcement(settings, port) if host == EVERY_INTERFACE else "For phones, add --lan.")
    server.run()


def lan_announcement(settings: Settings, port: int) -> str:
    import segno

    from scorekeeper.server.network import local_addresses

    urls = (
        [settings.public_url]
        if settings.public_url
        else [f"http://{each}:{port}/" for each in local_addresses()]
    )
    lines = ["Listening on every interface (--lan): anyone on this network can open it."]
    if not urls:
        return f"{lines[0]}\nThis machine has no network address yet, so phones cannot reach it."
    code = io.StringIO()
    segno.make_qr(urls[0]).terminal(code, compact=True, border=2)
    others = [f"If that fails, try: {' '.join(urls[1:])}"] if urls[1:] else []
    return "\n".join([*lines, f"On your phone, open {urls[0]} or scan:", code.getvalue(), *others])
