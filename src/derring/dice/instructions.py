"""Words after a roll that ask for something to be done to it, and so cannot be taken for a label."""

import re
from typing import NamedTuple

_NUMBER = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|twenty)"
_FACES = rf"{_NUMBER}(?:['’]?e?s)?"
_EXTREME = r"(?:highest|lowest|higher|lower|best|worst|better|worse|largest|smallest|biggest|top|bottom)"
_KEEP = r"(?:keep|keeping|drop|dropping|discard|discarding)"
_PICK = rf"(?:{_KEEP}|take|taking|pick|choose|use|using|ignore|remove)"
_LAST = r"(?=\W*$)"

HALF_DIE = "Half a d6, rounded up, is (d6+1)/2"
REPEAT = "Roll once for each result, or add the dice up, as 3d20 does"


class Instruction(NamedTuple):
    words: str
    advice: str
    done: str = ""
    """Notation that does it. After that, the words only describe the roll."""


_INSTRUCTIONS = (
    Instruction(
        r"(?:dis)?adv(?:antaged?)?|disad|dis(?!-)",
        "Advantage is 2d20kh1, and disadvantage is 2d20kl1",
        "[kd][hl]",
    ),
    Instruction(
        rf"{_PICK}[ -]?(?:only )?(?:the )?(?:{_NUMBER} )?(?:{_EXTREME}|(?:high|low){_LAST})"
        rf"|{_KEEP} ?(?:the |all |any )?(?:{_FACES}|middle)"
        rf"|{_EXTREME}(?:{_LAST}| (?:{_NUMBER}|of|only|die|dice|rolls?|results?|counts?|dropped|kept))"
        r"|(?:kh|kl|dh|dl)\d*",
        "To keep the highest die write 2d20kh1, and to drop the lowest, 4d6dl1; kl and dh do the opposite",
        "[kd][hl]",
    ),
    Instruction(
        r"explod(?:e|es|ed|ing)|open[ -]ended|acing|aces|compounding",
        "Write 3d6! for dice that explode",
        "!",
    ),
    Instruction(
        rf"^re-?roll(?:s|ed|ing)?|re-?roll(?:s|ed|ing)? (?:{_FACES}|once|all|any|the|on|if|under|below)"
        rf"|{_FACES} re-?rolled",
        "To reroll each 1 once, write 2d6ro1",
        "ro",
    ),
    Instruction(rf"(?:{_NUMBER} times|twice|thrice){_LAST}|repeat(?:ed)? {_NUMBER}", REPEAT),
    Instruction(r"and a half|half (?:a )?die", HALF_DIE, "/"),
    Instruction(
        rf"halved?|half(?:{_LAST}| damage)|divided? by|round(?:ed|ing)? (?:up|down)",
        "To halve a roll write 8d6/2, which rounds down, or (8d6+1)/2, which rounds up",
        "/",
    ),
    Instruction(
        rf"(?:doubl|tripl)e(?:d|{_LAST}| (?:damage|dice|it))|multipl(?:y|ied) by|times {_NUMBER}|x ?\d+|\d+x",
        "To multiply a roll, write 2d6*2",
        r"\*",
    ),
    Instruction(
        rf"plus|minus|(?:add|adding|subtract|subtracting|less) {_NUMBER}|^add(?:ing)?|^subtract(?:ing)?"
        rf"|(?:and|with|bonus|penalty|mod|modifier)(?: of)? {_NUMBER}{_LAST}",
        "Write sums with signs and digits, as in d20+5",
    ),
    Instruction(
        rf"(?:min|max|minimum|maximum|at least|at most)(?: of)? ?{_NUMBER}|maximi[sz]ed?|^max(?:imum)?$"
        rf"|successes|count(?:ing)? (?:the )?(?:{_FACES}|hits)|{_FACES} count",
        "The notation has no limits on a roll, and does not count dice: read them from the faces shown",
    ),
)


def advice(label: str, notation: str) -> str:
    """How to write what the label asks for. Empty if it asks for nothing that the notation leaves undone."""
    for each in _INSTRUCTIONS:
        asked = re.search(rf"\b(?:{each.words})\b", label, re.IGNORECASE)
        if asked and not (each.done and re.search(each.done, notation)):
            return each.advice
    return ""
