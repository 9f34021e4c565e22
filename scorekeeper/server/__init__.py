"""The app on a server: settings, the SQL store, limits, and waitress."""
