"""Characters from other tools' files, and from rosters."""
