"""Duizenden: lay sets and runs from two packs, and be the first to 1,000."""
