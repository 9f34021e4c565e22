"""`scorekeeper backup`."""

from pathlib import Path

import click

from scorekeeper.cli.options import data_dir_option
from scorekeeper.server.settings import read_settings


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: Path | None) -> None:
    """Copy the database to FILE, even while games are being played."""
    from scorekeeper.storage import sql

    source = read_settings(data_dir).sqlite_file
    if source is None:
        raise click.ClickException(
            "SCOREKEEPER_DATABASE_URL names no SQLite file. Back up PostgreSQL with pg_dump."
        )
    sql.backup(source, file)
    click.echo(f"Backed up {source} to {file}")
