"""Rosters from spreadsheets, for any game."""
