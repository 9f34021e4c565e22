"""Why a store cannot be used at all. StoreUnavailable is for trouble that passes."""


class StoreError(Exception):
    """A store cannot be opened or backed up. The text is one line for the host, and holds no secret."""
