"""Sessions, and the add-ons and house rules that change between fights."""
