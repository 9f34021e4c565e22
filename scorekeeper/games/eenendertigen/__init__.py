"""Eenendertigen (Schwimmen, Thirty-one): three cards each, and the lowest hand loses a life."""
