"""The `derring` command, run in this process."""

import pytest

from derring.cli import main


def status(*args):
    with pytest.raises(SystemExit) as stopped:
        main(list(map(str, args)))
    return stopped.value.code


def outcome(capsys, *args):
    """The exit status, and what was printed on each stream."""
    return status(*args), *capsys.readouterr()
