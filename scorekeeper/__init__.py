"""A score pad for games at a table. docs/formats.md says what is public."""
