"""The designer's page: the form with its faults, the rules in sentences, and the chart."""

from fractions import Fraction

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.settings import with_numbers
from derring.core.state import State
from derring.core.text import percent
from derring.errors import Refused, Unreadable
from derring.lab.comparison import compare
from derring.play.hooks import CHECK
from derring.rules.mechanics.definition import Mechanic
from derring.rules.mechanics.module import load, loaded, module_of
from derring.rules.mechanics.reader import Faulty, from_tables
from derring.rules.mechanics.writer import write_mechanic
from derring.table.host import Host
from derring.table.own_dice import set_dice
from derring.web import limits
from derring.web.mechanic_form import PARTS, UNDER, Form
from derring.web.rendering.templates import render


class Design(Struct):
    form: str
    wording: str
    text: str = ""
    """The mechanic's file. It is empty while the form has a fault."""
    name: str = ""
    title: str = ""
    dice: str = ""
    under: bool = False


def _tried(mechanic: Mechanic, table: State | None, under: bool) -> State:
    """A copy of the table with this mechanic. With no table, a plain one on the mechanic's dice."""
    trial = Host.new("plain")
    if not table:
        set_dice(trial, mechanic.dice, under)
    d = Draft(table or trial.state, trial.chance())
    load(d, mechanic)
    return d.done()


def draw_design(form: Form, table: State | None) -> Design:
    if faults := form.unnamed():
        return _faulty(form, table, faults)
    try:
        mechanic = from_tables(form.tables())
        s = _tried(mechanic, table, form.under)
    except Faulty as error:
        faults = {form.key_of(each.place): each.in_a_form or each.message for each in error.faults}
        return _faulty(form, table, faults)
    except Unreadable as error:
        # The reader lets by some dice that no game can roll.
        return _faulty(form, table, {"dice": str(error)})
    except Refused as refusal:
        return _faulty(form, table, dict(_clash(form, reason.message) for reason in refusal.reasons))
    rules = [rule._replace(text=with_numbers(rule.text, s)) for rule in module_of(mechanic).text]
    held = loaded(table.rules.mix) if table else []
    replaces = next((each for each in held if each.name == mechanic.name), None)
    wording = render("design/wording.html", rules=rules, replaces=replaces)
    file = write_mechanic(mechanic), mechanic.name, mechanic.label
    return Design(_form(form, table, {}), wording, *file, mechanic.dice, form.under)


def _clash(form: Form, message: str) -> tuple[str, str]:
    """A clash with the table begins with its key, if it has one."""
    key, _, cause = message.partition(": ")
    if cause and key.partition(".")[0] in PARTS:
        return form.key_of(tuple(key.split("."))), cause[0].upper() + cause[1:]
    return "", message


def _faulty(form: Form, table: State | None, faults: dict[str, str]) -> Design:
    wording = render("design/wording.html", rules=[], problem=faults.get(""))
    return Design(_form(form, table, faults), wording)


def _form(form: Form, table: State | None, faults: dict[str, str]) -> str:
    settled = [UNDER.key] if table else []
    return render(
        "design/form.html", form=form, parts=PARTS, faults=faults, settled=settled, longest=limits.FIELD
    )


def draw_worth(mechanic: Mechanic, table: State | None, under: bool = False) -> str:
    """Drawn here and not as a picture, so that it follows the typing and the theme."""
    if table:
        dice, under = CHECK(table)
        answer = compare(mechanic, table.rules.name, str(dice), under)
    else:
        answer = compare(mechanic, dice=mechanic.dice, under=under)
    sheet = answer.sheets[0]
    gains = [(label, gain) for label, gain, *_ in sheet.rows if isinstance(gain, Fraction)]
    longest = max((gain for _, gain in gains), default=0) or 1
    bars = [
        (label, "+" * (gain > 0) + percent(gain), max(round(100 * gain / longest), 0))
        for label, gain in gains
    ]
    return render("design/worth.html", answer=answer, sheet=sheet, bars=bars, at_table=table is not None)
