"""Characters from other tools' files, and rosters and recaps to export."""
