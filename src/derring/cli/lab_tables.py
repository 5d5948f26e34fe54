"""The table of which `derring lab` asks its question: an empty one, or a script's."""

from pathlib import Path

from derring.cli.output import complain
from derring.core.state import State
from derring.table import mechanics
from derring.table.host import Host
from derring.table.scripts import Script, load_rules


def _load(host: Host, named: list[str]) -> Host:
    """A file comes before the gallery."""
    from derring.samples.gallery import gallery

    for each in named:
        if each in gallery() and not Path(each).is_file():
            mechanics.load_mechanic(host, gallery()[each])
        else:
            mechanics.load_file(host, Path(each))
    return host


def empty(game: str, rules: Path | None, named: list[str]) -> State:
    host = _load(Host.new(game), named)
    if rules:
        for note in load_rules(host, rules)[len(host.history.last.log) :]:
            complain(note)
    return host.state


def scripted(file: Path, rules: Path | None, seed: int, named: list[str]) -> State:
    """The script's last table. The seed fixes the throws made in setting it up, too."""
    from derring.importers.lines import import_line

    script = Script(seed, rules=rules, importer=import_line)
    for line in script.run_file(file):
        if line.startswith("Warning: "):
            complain(line)
    assert script.host
    return _load(script.host, named).state
