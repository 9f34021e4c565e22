"""The `scorekeeper` command. A subcommand imports what it needs when it runs, so all start quickly."""

import sys

import click

from scorekeeper.cli.backup import backup
from scorekeeper.cli.block import block
from scorekeeper.cli.build_offline import build_offline
from scorekeeper.cli.games import games
from scorekeeper.cli.serve import serve
from scorekeeper.cli.transfer import export, import_
from scorekeeper.cli.value import value
from scorekeeper.server.settings import SettingsError
from scorekeeper.storage.errors import StoreError
from scorekeeper.storage.store import StoreUnavailable


@click.group(
    commands=[serve, games, backup, export, import_, value, block, build_offline],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="table-scorekeeper")
def scorekeeper() -> None:
    """The score pad for your table."""


def main() -> None:
    """A mistake gets one line on standard error, and no traceback."""
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        sys.exit(scorekeeper(prog_name="scorekeeper", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        sys.exit(error.format_message())
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except (SettingsError, StoreError, StoreUnavailable, OSError) as error:
        _fail(str(error), 1)
    except click.Abort:
        sys.exit(130)


def _fail(message: str, status: int) -> None:
    click.echo(f"scorekeeper: {' '.join(message.split())}", err=True)
    sys.exit(status)
