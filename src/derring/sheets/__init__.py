"""Characters from other tools' files, and sheets to print."""
