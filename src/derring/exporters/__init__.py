"""Rosters and recaps, as files."""
