from graphlib import TopologicalSorter

import grimp
import pytest


@pytest.mark.parametrize("package", ["derring.superhero", "derring.rules.powers"])
def test_no_files_import_one_another_in_a_circle(package):
    graph = grimp.build_graph("derring", cache_dir=None)
    files = graph.find_descendants(package) | {package}
    imports = {each: graph.find_modules_directly_imported_by(each) & files for each in files}
    assert set(TopologicalSorter(imports).static_order()) == files
