"""Rolls, which stay open, and the spends that change them."""
