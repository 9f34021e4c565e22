"""`scorekeeper build-offline`: the on-device edition as a static site."""

from pathlib import Path

import click


@click.command("build-offline")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--pyodide",
    "tarball",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    envvar="SCOREKEEPER_PYODIDE",
    metavar="FILE",
    help="Pyodide's npm tarball. Default: npm fetches it once, into your user cache folder.",
)
def build_offline(folder: Path, tarball: Path | None) -> None:
    """Write the edition that runs on the phone, for any HTTPS file host."""
    from scorekeeper.offline.building import BuildError
    from scorekeeper.offline.building.contents import gather
    from scorekeeper.offline.building.site import check_target, write_site

    try:
        check_target(folder)
        size = write_site(gather(tarball), folder)
    except BuildError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Wrote {size / 1e6:.1f} MB to {folder}. Publish that folder under HTTPS.")
