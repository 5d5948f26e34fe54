"""Write lines.md from the moves' own declarations. Run it after adding or changing a move."""

from collections import defaultdict
from pathlib import Path

from derring.games import ADD_ONS, GAMES, add_ons_for
from derring.script.help import Usage, reference
from derring.table.host import Host

PAGE = Path(__file__).with_suffix(".md")
HEAD = """\
# Every line

Square brackets mark optional parts, `|` separates choices, and `…` after a word means one or more.
`NAME roll … effort` means that the word can be added to that line. Numbers are the defaults.
[commands.md](commands.md) explains the language. `python docs/lines.py` writes this page.
"""


def rows() -> dict[str, dict[str, Usage]]:
    """Each module's lines, once. Where mixes differ over a line, its fullest form stands."""
    found: dict[str, dict[str, Usage]] = defaultdict(dict)
    for game in GAMES:
        for mix in (game, *(f"{game} +{each.name}" for each in add_ons_for(game))):
            for row in reference(Host.new(mix).state, riders_inline=False):
                key = f"{row.usage.rpartition(' … ')[2]} {row.rule}"
                found[row.module][key] = max(found[row.module].get(key, row), row, key=lambda r: len(r.usage))
    return found


def where(module: str) -> str:
    games = [name for name, each in GAMES.items() if module in (m.name for m in each.modules)]
    add_ons = [f"+{name}" for name, each in ADD_ONS.items() if module in (m.name for m in each.modules)]
    return ", ".join(f"`{name}`" for name in games + add_ons) or "Every game"


def page() -> str:
    sections: dict[str, dict[str, list[Usage]]] = defaultdict(lambda: defaultdict(list))
    for module, found in rows().items():
        for row in found.values():
            sections[where(module)][row.group].append(row)
    lines = [HEAD]
    # Sorted, since a module lists its moves in the order that they happened to be imported.
    for title, groups in sorted(sections.items()):
        lines += [f"## {title}", ""]
        for group, found in sorted(groups.items()):
            lines += [f"### {group}", "", "| Line | What it does | Rule |", "|---|---|---|"]
            for row in sorted(found, key=lambda row: (row.usage.removeprefix("NAME "), row)):
                cells = (cell.replace("|", r"\|") for cell in (f"`{row.usage}`", row.help, row.rule))
                lines.append(f"| {' | '.join(cells)} |")
            lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
