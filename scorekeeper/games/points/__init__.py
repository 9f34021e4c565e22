"""Any other game: rounds of plain scores."""
