"""Characters, their seats, and what is on their sheets."""
