"""Score blocks on paper: their layout, and the worker process that turns them into PDFs."""
