"""Conditions and fatigue."""
