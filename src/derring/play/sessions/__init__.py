"""Sessions, and the add-ons that change between fights."""
