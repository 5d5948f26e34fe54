"""Exporting and restoring hold a little of the file at a time."""

import io
import json
import tracemalloc

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from derring.errors import Unreadable
from derring.store import Folder, campaign, json_stream
from derring.store.json_stream import JsonStream
from derring.table.host import Host

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


class Trickle(io.StringIO):
    def read(self, size):
        return super().read(3)


@settings(max_examples=40, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(VALUES, max_size=4), st.sampled_from([None, 2]))
def test_values_are_whole_wherever_a_read_ends(values, indent):
    stream = JsonStream(Trickle(json.dumps(values, indent=indent)))
    assert [json.loads(each) for each in stream.items()] == values


def test_a_file_cut_anywhere_is_called_cut_short():
    text = '[{"a": [true, -1.5e3, "\\u00e9 and a good deal more"]}, null]'
    for end in range(len(text)):
        with pytest.raises(Unreadable, match="cut short"):
            list(JsonStream(Trickle(text[:end])).items())


@pytest.mark.parametrize("bad", ["{oops}", "1 2", ",", "9" * 5000])
def test_damage_is_named_by_its_line(bad):
    with pytest.raises(Unreadable, match="damaged at line 3"):
        list(JsonStream(Trickle(f"[\n1,\n{bad},\n{'1,' * 50}1]")).items())


@pytest.fixture
def host():
    host = Host.new("supers", ["Zoë"])
    host.play("Zoë roll +3 vs 15 [17]")
    return host


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_a_file_is_restored_however_it_was_saved(tmp_path, host, encoding):
    data = campaign.write("Ours", host)
    text = json.dumps(json.loads(data), indent=2, ensure_ascii=False, sort_keys=True).replace("\n", "\r\n")
    with Folder(tmp_path) as folder:
        id, name, warnings = campaign.restore(io.BytesIO(text.encode(encoding)), "file", folder)
        assert campaign.write(name, Host(folder.open(id))) == data
    assert bool(warnings) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file["records"].pop("setup"), "not what its history leads to"),
        (lambda file: file.update(game="powers"), "its history plays"),
        (lambda file: file.update(version=3, entries={}), "needs a newer Derring"),
    ],
)
def test_a_fault_that_is_found_last_leaves_no_file(tmp_path, host, spoil, message):
    file = json.loads(campaign.write("Ours", host))
    spoil(file)
    with Folder(tmp_path) as folder, pytest.raises(Unreadable, match=message):
        campaign.restore(io.BytesIO(json.dumps(file).encode()), "file", folder)
    assert list((tmp_path / "tables").iterdir()) == []


def test_a_long_campaign_has_no_limit_and_is_never_held_whole(tmp_path, host, monkeypatch):
    monkeypatch.setattr(campaign, "LARGEST", 1000)
    monkeypatch.setattr(json_stream, "PIECE", 64 * 1024)
    for _ in range(1200):
        host.play(f'award Zoë hero-points 1 "{"why " * 40}" # {"long " * 340}')
        host.play("undo")
    with Folder(tmp_path / "data") as folder, (tmp_path / "file").open("w+b") as file:
        stored = Host(folder.open(folder.create("Ours", host)))
        tracemalloc.start()
        try:
            file.writelines(campaign.pieces("Ours", stored))
            id = campaign.restore(file, "file", folder).id
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
        assert peak < file.seek(0, io.SEEK_END) / 2
        assert Host(folder.open(id)).history.last == host.history.last
