"""Characters as the Humans & Heroes site publishes them: `var json = {…};`. It is data, and is never run."""

import json
import re

from derring.errors import Unreadable
from derring.importers import markup
from derring.importers.texts import excerpt

MOST_BLANKS = 500

_START = re.compile(r"^[ \t]*+(?:var|let|const)[ \t]++json\s*+=\s*+(?=\{)", re.MULTILINE)
_DEFAULT = re.compile(
    r"""^(?:var|let|const) (\w+) *= *(?:['"]([^'"\\\n]{0,100})['"]|(\{[^{}]{0,500}\}));""", re.MULTILINE
)
_BLANK = re.compile(rf'{markup.STRING}|\b([A-Za-z_]\w*+)(?: *+\+ *+"([^"\\\n]*+)")?', re.DOTALL)
_REMEDY = "Open the character in the point counter, and save it from there."


def unwrap(text: str, name: str, warnings: list[str]) -> str:
    """The JSON in it, on the lines where it stood. A blank for the player to fill takes its default."""
    start = _START.search(text)
    if not start:
        return text
    end = markup.json_end(text, start.end(), name)
    defaults = {called: (words, group) for called, words, group in _DEFAULT.findall(text, 0, start.start())}
    filled: list[str] = []

    def fill(found: re.Match[str]) -> str:
        called, ending = found.groups("")
        if called in ("", "true", "false", "null"):
            return found[0]
        if called not in defaults:
            raise Unreadable(f'{name}: "{excerpt(called)}" comes from code, which is never run. {_REMEDY}')
        if len(filled) == MOST_BLANKS:
            raise Unreadable(f"{name}: more than the limit of {MOST_BLANKS} blanks to fill.")
        filled.append(called)
        words, group = defaults[called]
        return " ".join(group.split()) or json.dumps(words + ending)

    body = _BLANK.sub(fill, text[start.end() : end])
    for called in dict.fromkeys(filled):
        if words := defaults[called][0]:
            warnings.append(f'The choice of {excerpt(called)} is left at "{excerpt(words)}".')
    if re.sub("//.*", "", text[end:]).strip("; \t\r\n"):
        warnings.append(f"Powers or ranks may be missing: the code for its options is never run. {_REMEDY}")
    return "\n" * text.count("\n", 0, start.end()) + body
