"""The rules of every game: pure Python, with no framework, database or clock."""
