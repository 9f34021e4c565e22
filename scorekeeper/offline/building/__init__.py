"""Builds the static site. None of this package is shipped in it."""

Files = dict[str, bytes]  # By path, with forward slashes.


class BuildError(Exception):
    """One line that tells the user what to change."""
