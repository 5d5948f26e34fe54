"""A character: their sheet and its cost, their health, their conditions and their recovery."""
