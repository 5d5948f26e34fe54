"""Write the parts of the docs that come from the source. Run it after changing a move or a rule's wording.

All of lines.md comes from the moves. In any other page, the rules of the modules named in
`<!-- rules: GAME MODULE… -->` stand between that mark and `<!-- end -->`, with the game's own numbers.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from derring.core.assembly import MODULES
from derring.core.settings import with_numbers
from derring.games import ADD_ONS, GAMES, add_ons_for
from derring.script.help import Usage, reference
from derring.superhero.catalog import CATALOG
from derring.superhero.treatments import FEAT_KINDS, IN_WORDS, of_effect, of_feat, of_modifier
from derring.table.host import Host

DOCS = Path(__file__).parent
RULES = re.compile(r"^<!-- rules: (?P<game>\S+) (?P<modules>.+) -->\n(?s:.*?)<!-- end -->", re.MULTILINE)
TREATMENTS = re.compile(r"^<!-- treatments -->\n(?s:.*?)<!-- end -->", re.MULTILINE)
HEAD = """\
# Every line

Square brackets mark optional parts, `|` separates choices, and `…` after a word means one or more.
`NAME roll … effort` means that the word can be added to that line. Numbers are the defaults.
[commands.md](commands.md) explains the language. `python docs/generate.py` writes this page.
"""


def table_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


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


def page_of_lines() -> str:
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
                lines.append(table_row((f"`{row.usage}`", row.help, row.rule)))
            lines.append("")
    return "\n".join(lines)


def table_of_rules(mark: re.Match[str]) -> str:
    state = Host.new(mark["game"]).state
    rules = [rule for name in mark["modules"].split() for rule in MODULES(state)[name].text]
    lines = [
        mark[0].partition("\n")[0],
        "",
        "| Rule | As the screens say it | Finer points |",
        "|---|---|---|",
    ]
    for rule in sorted(rules, key=lambda rule: (rule.number.split("-")[0], int(rule.number.split("-")[1]))):
        wording = (with_numbers(each, state) for each in (rule.text, rule.detail))
        lines.append(table_row((f"{rule.number} {rule.title}", *wording)))
    return "\n".join([*lines, "", "<!-- end -->"])


def table_of_treatments() -> str:
    state = Host.new("powers").state
    catalog = CATALOG(state)
    parts = {
        "Effects": [(each.name, of_effect(each)) for each in catalog.effects.values()],
        "Modifiers": [
            (f"{each.name} ({each.effect})" if each.effect else each.name, of_modifier(each))
            for each in catalog.modifiers
        ],
        "Advantages": [(each.name, of_feat(each)) for each in FEAT_KINDS.all(state)],
    }
    lines = ["<!-- treatments -->"]
    for title, found in parts.items():
        lines += ["", f"### {title}", "", "| At the table | Which |", "|---|---|"]
        for treatment, words in IN_WORDS.items():
            if names := sorted(name for name, its in found if its == treatment):
                lines.append(table_row((words[0].upper() + words[1:], ", ".join(names))))
    return "\n".join([*lines, "", "<!-- end -->"])


def pages() -> dict[Path, str]:
    """Each page that has a generated part, as it should read."""
    written = {page: page.read_text(encoding="utf-8") for page in sorted(DOCS.rglob("*.md"))}
    ruled = {page: RULES.sub(table_of_rules, text) for page, text in written.items() if RULES.search(text)}
    play = DOCS / "games" / "powers-play.md"
    ruled[play] = TREATMENTS.sub(lambda _: table_of_treatments(), ruled[play])
    return {DOCS / "lines.md": page_of_lines(), **ruled}


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8", newline="\n")
