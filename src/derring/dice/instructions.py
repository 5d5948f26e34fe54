"""Words after a roll that ask for something to be done to it, and so cannot be taken for a label."""

import re
from typing import NamedTuple

_NUMBER = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|twenty)"
_FACES = rf"{_NUMBER}(?:['’]?e?s)?"
_HIGH = r"(?:highest|higher|best|better|largest|biggest|top)"
_LOW = r"(?:lowest|lower|worst|worse|smallest|bottom)"
_EXTREME = rf"(?:{_HIGH}|{_LOW})"
_KEEP = r"(?:keep|keeping|drop|dropping|discard|discarding)"
_TAKE = r"(?:keep|keeping|take|taking|pick|choose|use|using)"
_DROP = r"(?:drop|dropping|discard|discarding|ignore|remove)"
_SOME = rf"[ -]?(?:only )?(?:the )?(?:{_NUMBER} )?"
_LAST = r"(?=\W*$)"

_KEEPS_HIGH = r"k\s*h|d\s*l|\} [kd] |max\("
_KEEPS_LOW = r"k\s*l|d\s*h|min\("
_HOW_TO_KEEP = (
    "To keep the highest die write 2d20kh1, and to drop the lowest, 4d6dl1; kl and dh do the opposite"
)
_HOW_TO_EDGE = "Advantage is d20 adv or 2d20kh1, and disadvantage is d20 dis or 2d20kl1"

HALF_DIE = "Half a die is written ½d6 or .5d6, as in 2.5d6"
REPEAT = "Roll once for each result, or add the dice up, as 3d20 does"


class Instruction(NamedTuple):
    words: str
    advice: str
    done: str = ""
    """Notation that does it. After that, the words only describe the roll."""


_INSTRUCTIONS = (
    Instruction(r"adv(?:antaged?)?", _HOW_TO_EDGE, _KEEPS_HIGH),
    Instruction(r"disadv(?:antaged?)?|disad|dis(?!-)", _HOW_TO_EDGE, _KEEPS_LOW),
    Instruction(
        rf"{_TAKE}{_SOME}(?:{_HIGH}|high{_LAST})|{_DROP}{_SOME}(?:{_LOW}|low{_LAST})|(?:kh|dl)\d*",
        _HOW_TO_KEEP,
        _KEEPS_HIGH,
    ),
    Instruction(
        rf"{_TAKE}{_SOME}(?:{_LOW}|low{_LAST})|{_DROP}{_SOME}(?:{_HIGH}|high{_LAST})|(?:kl|dh)\d*",
        _HOW_TO_KEEP,
        _KEEPS_LOW,
    ),
    Instruction(
        rf"{_KEEP} ?(?:the |all |any )?(?:{_FACES}|\d\w+|middle)"
        rf"|{_EXTREME}(?:{_LAST}| (?:{_NUMBER}|of|only|die|dice|rolls?|results?|counts?|dropped|kept))",
        _HOW_TO_KEEP,
        f"{_KEEPS_HIGH}|{_KEEPS_LOW}",
    ),
    Instruction(
        r"explod(?:e|es|ed|ing)|open[ -]ended|acing|aces|compounding",
        "Write 3d6! for dice that explode",
        "!",
    ),
    Instruction(
        rf"^re-?roll(?:s|ed|ing|\d+)?|re-?roll(?:s|ed|ing)? (?:{_FACES}|once|all|any|the|on|if|under|below)"
        rf"|{_FACES} re-?rolled",
        "To reroll each 1 once, write 2d6ro1; 2d6r1 goes on until it is not 1",
        "r",
    ),
    Instruction(rf"(?:{_NUMBER} times|twice|thrice){_LAST}|repeat(?:ed)? {_NUMBER}", REPEAT),
    Instruction(r"and a half|half (?:a )?die", HALF_DIE, "[/½]"),
    Instruction(
        rf"halved?|half(?:{_LAST}| damage)|divided? by|round(?:ed|ing)? (?:up|down)",
        "To halve a roll write 8d6/2, which rounds down, or (8d6+1)/2, which rounds up",
        "/",
    ),
    Instruction(
        rf"(?:doubl|tripl)e(?:d|{_LAST}| (?:damage|dice|it))"
        rf"|multipl(?:y|ied) by|times ?{_NUMBER}|x ?\d+|\d+x",
        "To multiply a roll, write 2d6*2",
        r"\*",
    ),
    Instruction(
        rf"(?:plus|minus)(?:\d\w*)?|(?:add|adding|subtract|subtracting|less) {_NUMBER}"
        r"|^add(?:ing)?|^subtract(?:ing)?"
        rf"|(?:and|with|bonus|penalty|mod|modifier)(?: of)? {_NUMBER}{_LAST}",
        "Write sums with signs and digits, as in d20+5",
    ),
    Instruction(
        rf"(?:min|minimum|at least)(?: of)? ?{_NUMBER}",
        "Write 2d6min2 for a minimum on each die, or max(d4-1, 1) for one on the total",
        r"min\d|max\(",
    ),
    Instruction(
        rf"(?:max|maximum|at most)(?: of)? ?{_NUMBER}|maximi[sz]ed?|^(?:(?!(?-i:Max))max|maximum)$",
        "Write min(2d6, 10) for a maximum on the total, or a number for dice at their highest",
        r"min\(",
    ),
    Instruction(
        rf"successes|count(?:ing)? (?:the )?(?:{_FACES}|hits)|{_FACES} count",
        "To count the dice that reach 8, write 5d10>=8",
        r"(?<!r)(?<!ro)(?<![<>])[<>=]",
    ),
)


def advice(label: str, notation: str) -> str:
    """How to write what the label asks for. Empty if it asks for nothing that the notation leaves undone."""
    for each in _INSTRUCTIONS:
        asked = re.search(rf"\b(?:{each.words})\b", label, re.IGNORECASE)
        if asked and not (each.done and re.search(each.done, notation, re.IGNORECASE)):
            return each.advice
    return ""
