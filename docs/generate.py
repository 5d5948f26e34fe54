"""Write the parts of the docs that come from the source. Run it after changing a move or a rule's wording.

All of lines.md comes from the moves, and mechanic.schema.json from the records of a mechanic.
In any other page, the rules of the modules named in
`<!-- rules: GAME MODULE… -->` stand between that mark and `<!-- end -->`, with the game's own numbers.
The marks `settings: GAME`, `treatments: GAME` and `catalog: PART` (of `supers`) work in the same way.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import inf
from pathlib import Path

from derring.core.assembly import MODULES, SETTINGS
from derring.core.settings import with_numbers
from derring.games import ADD_ONS, GAMES, add_ons_for
from derring.play.hooks import FEATS
from derring.rules.mechanics.schema import schema
from derring.script.help import Usage, reference, rule_order
from derring.superhero.catalog import CATALOG
from derring.superhero.treatments import FEAT_KINDS, IN_WORDS, of_effect, of_feat, of_modifier
from derring.table.host import Host

DOCS = Path(__file__).parent
RULES = re.compile(r"^<!-- rules: (?P<game>\S+) (?P<modules>.+) -->\n(?s:.*?)<!-- end -->", re.MULTILINE)
TREATMENTS = re.compile(r"^<!-- treatments: (?P<game>\S+) -->\n(?s:.*?)<!-- end -->", re.MULTILINE)
GAME_SETTINGS = re.compile(r"^<!-- settings: (?P<game>\S+) -->\n(?s:.*?)<!-- end -->", re.MULTILINE)
CATALOG_PART = re.compile(r"^<!-- catalog: (?P<part>\S+) -->\n(?s:.*?)<!-- end -->", re.MULTILINE)
RIDER = re.compile(r"NAME (?P<verbs>.+) … (?P<word>\S+)")
HEAD = """\
# Every line

Square brackets mark optional parts, `|` separates choices, and `…` after a word means one or more.
`NAME roll … effort` means that the word can be added to that line. Numbers are the defaults.
[commands.md](commands.md) explains the language. `python docs/generate.py` writes this page.
"""


def table_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def fullest(one: Usage, other: Usage) -> Usage:
    """Of two forms of a line. A word that rides on other lines lists all that it joins in either."""
    longer, shorter = sorted((one, other), key=lambda row: -len(row.usage))
    if not (riders := [found for row in (longer, shorter) if (found := RIDER.fullmatch(row.usage))]):
        return longer
    verbs = dict.fromkeys(verb for each in riders for verb in each["verbs"].split("|"))
    return longer._replace(usage=f"NAME {'|'.join(verbs)} … {riders[0]['word']}")


def rows() -> dict[str, dict[str, Usage]]:
    """Each module's lines, once. Where mixes differ over a line, its fullest form stands."""
    found: dict[str, dict[str, Usage]] = defaultdict(dict)
    for game in GAMES:
        for mix in (game, *(f"{game} +{each.name}" for each in add_ons_for(game))):
            for row in reference(Host.new(mix).state, riders_inline=False):
                key = f"{row.usage.rpartition(' … ')[2]} {row.rule.partition(',')[0]}"
                found[row.module][key] = fullest(found[row.module].get(key, row), row)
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


def marked_table(mark: re.Match[str], headings: Sequence[str], found: Iterable[Iterable[str]]) -> str:
    head = [mark[0].partition("\n")[0], "", table_row(headings), "|---" * len(headings) + "|"]
    return "\n".join([*head, *map(table_row, found), "", "<!-- end -->"])


def table_of_rules(mark: re.Match[str]) -> str:
    state = Host.new(mark["game"]).state
    rules = [rule for name in mark["modules"].split() for rule in MODULES(state)[name].text]
    found = (
        (f"{rule.number} {rule.title}", with_numbers(rule.text, state), with_numbers(rule.detail, state))
        for rule in sorted(rules, key=lambda rule: rule_order(rule.number))
    )
    return marked_table(mark, ("Rule", "As the screens say it", "Finer points"), found)


def table_of_settings(mark: re.Match[str]) -> str:
    """Those that every game has are left to table.md."""
    state = Host.new(mark["game"]).state
    own = {each.key for module in GAMES[mark["game"]].modules for each in module.settings}
    found = []
    for each in sorted((SETTINGS(state)[key] for key in own), key=lambda e: (rule_order(e.rule), e.key)):
        values = dict.fromkeys((str(each(state)), *each.choices))
        found.append((each.rule, f"`{each.key}`", ", ".join(f"`{value}`" for value in values), each.question))
    return marked_table(mark, ("Rule", "Key", "Default, and choices", "What it decides"), found)


def table_of_catalog(mark: re.Match[str]) -> str:
    state = Host.new("supers").state
    if mark["part"] == "feats":
        by_most = defaultdict(list)
        for feat in FEATS.all(state):
            by_most[feat.most_ranks(state)].append(feat.name + " (…)" * feat.subjects)
        feats = (
            (str(most or "Any"), ", ".join(by_most[most])) for most in sorted(by_most, key=lambda n: n or inf)
        )
        return marked_table(mark, ("Most ranks", "Feats"), feats)
    if mark["part"] == "modifiers":
        modifiers = ((each.name, each.notes) for each in CATALOG(state).modifiers)
        return marked_table(mark, ("Modifier", "What it does"), modifiers)
    effects = (
        (
            each.name,
            f"{each.action}, {each.range}, {each.duration}",
            ", ".join(each.defenses).title(),
            each.notes,
            each.about[:1].upper() + each.about[1:],
        )
        for each in CATALOG(state).effects.values()
    )
    return marked_table(
        mark, ("Effect", "Action, range, duration", "Save", "What it does", "`against=`"), effects
    )


def table_of_treatments(mark: re.Match[str]) -> str:
    state = Host.new(mark["game"]).state
    catalog = CATALOG(state)
    parts = {
        "Effects": [(each.name, of_effect(each)) for each in catalog.effects.values()],
        "Modifiers": [
            (f"{each.name} ({each.effect})" if each.effect else each.name, of_modifier(each))
            for each in catalog.modifiers
        ],
        "Advantages": [(each.name, of_feat(each)) for each in FEAT_KINDS.all(state)],
    }
    lines = [mark[0].partition("\n")[0]]
    for title, found in parts.items():
        lines += ["", f"### {title}", "", "| At the table | Which |", "|---|---|"]
        for treatment, words in IN_WORDS.items():
            if names := sorted(name for name, its in found if its == treatment):
                lines.append(table_row((words[0].upper() + words[1:], ", ".join(names))))
    return "\n".join([*lines, "", "<!-- end -->"])


def pages() -> dict[Path, str]:
    """Each page that has a generated part, as it should read."""
    writers: dict[re.Pattern[str], Callable[[re.Match[str]], str]] = {
        RULES: table_of_rules,
        GAME_SETTINGS: table_of_settings,
        CATALOG_PART: table_of_catalog,
        TREATMENTS: table_of_treatments,
    }
    found = {
        DOCS / "lines.md": page_of_lines(),
        DOCS / "mechanic.schema.json": json.dumps(schema(), indent=2) + "\n",
    }
    for page in sorted(DOCS.rglob("*.md")):
        text = page.read_text(encoding="utf-8")
        for mark, write in writers.items():
            if mark.search(text):
                found[page] = text = mark.sub(write, text)
    return found


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8", newline="\n")
