"""A script's `import` line."""

from msgspec.structs import replace

from derring.core.text import counted
from derring.errors import Unreadable
from derring.importers.arrivals import Choice, bring
from derring.importers.extras import WARNING
from derring.importers.formats import read_file
from derring.table.host import Host
from derring.table.scripts import Import


def import_line(host: Host, asked: Import) -> list[str]:
    """Carry out a script's `import` line: the `importer` for a `Script`."""
    found = read_file(asked.path, host.state.rules, asked.encoding)
    sheets = found.characters
    if asked.name is not None:
        if len(sheets) != 1:
            held = counted(len(sheets), "character")
            raise Unreadable(f'{asked.path} holds {held}, and "as" gives a name to just one.')
        sheets = (replace(sheets[0], name=asked.name),)
    choices = [Choice(each, asked.npc or each.side == "npc", asked.update) for each in sheets]
    entry, warnings = bring(host, choices, asked.path.name, asked.line)
    return [*(said.gm for said in entry.log), *(WARNING + each for each in (*found.warnings, *warnings))]
