"""The table server: JSON routes, live updates and pages."""
