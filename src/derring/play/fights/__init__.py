"""Fights: the order, turns, rounds and actions."""
