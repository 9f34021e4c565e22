"""Where games are kept: the Store protocol, its implementations, and the shelf that the web app uses."""
