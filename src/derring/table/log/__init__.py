"""Reading the whole log back, and finding words in it."""
