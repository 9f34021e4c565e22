"""A game as its set-up plus a log of changes. Everything else is derived by replay."""
