"""A roster as CSV, in the columns that importing reads."""

import csv
import io

from derring.core.state import State
from derring.core.text import guarded
from derring.importers.passages import SECRET_NOTES
from derring.importers.roster.columns import MARKS, Headings
from derring.importers.roster.lists import SKILLS, written
from derring.importers.roster.rows import LEFT_OUT
from derring.play.characters.character import Character
from derring.play.characters.traits import typed_traits

WITHHELD = "Figures and marks. Save the roster with the GM's secrets to have them."


def write(state: State, secrets: bool) -> bytes:
    """Without `secrets`, no hidden NPC or secret note, and a remark in place of each NPC's sheet."""
    headings = Headings(state.rules)
    everyone = [each for each in state.all(Character) if secrets or not each.hidden]
    sheets = [typed_traits(state, each.id) if secrets or each.hero else {} for each in everyone]
    traits = [each for each in headings.traits.values() if any(each.name in sheet for sheet in sheets)]
    lists = [written(state, each.id) if secrets or each.hero else {} for each in everyone]
    titles = [each for each in headings.lists if secrets or each != SECRET_NOTES]
    titles = [title for title in titles if any(each.get(title) for each in lists)]
    marks = MARKS if secrets else ()
    out = io.StringIO()
    writer = csv.writer(out)
    header = ["Name", "Side", "Count", *map(str.title, marks), *map(headings.heading, traits), *titles]
    noted = not secrets and not all(each.hero for each in everyone)
    writer.writerow([*header, LEFT_OUT] if noted else header)
    for each, sheet, listed in zip(everyone, sheets, lists, strict=True):
        row: list[int | str] = [each.name, "hero" if each.hero else "NPC", each.count]
        row += ["yes" if getattr(each, mark) else "" for mark in marks]
        row += [sheet.get(trait.name, "") for trait in traits]
        row += [(", " if title == SKILLS else "\n").join(listed.get(title, ())) for title in titles]
        if noted:
            row.append("" if each.hero else WITHHELD)
        writer.writerow([guarded(value) if isinstance(value, str) else value for value in row])
    return out.getvalue().encode("utf-8-sig")
