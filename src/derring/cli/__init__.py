"""The `derring` command."""

from derring.cli.app import main

__all__ = ["main"]
