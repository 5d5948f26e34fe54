"""What import-linter's layers leave open: circles within a package, and the names of files."""

from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import derring

NOUNS = {"pending"}
HOMES = {"effects", "modifiers", "feats", "maneuvers"}
"""Their files are named as the games name things."""


def test_no_files_import_one_another_in_a_circle():
    graph = grimp.build_graph("derring", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_files_are_named_with_nouns():
    files = Path(derring.__file__).parent.rglob("*.py")
    stems = {path.stem for path in files if path.parent.name not in HOMES}
    assert {stem for stem in stems if stem.endswith("ing")} == NOUNS
