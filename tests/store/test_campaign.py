import json
from contextlib import suppress
from random import Random
from unicodedata import normalize

import pytest
from wandering import pick, start

from derring.errors import DerringError, Unreadable
from derring.games import GAMES
from derring.samples import sample
from derring.store import Folder, campaign
from derring.table.host import Host


def outcome(host, line, seat):
    try:
        return host.play(line, seat).log
    except DerringError as error:
        return str(error)


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_restored_in_mid_fight_plays_on_identically(game, tmp_path):
    here, random = start(game, 1), Random(1)
    for _ in range(15):
        seat, offer, line = pick(here, random)
        if offer.verb not in ("end-fight", "session"):
            outcome(here, line, seat)
    with suppress(DerringError):
        here.play("undo")
    assert here.state.rules.name == game
    assert here.history.last.redo
    assert bool(here.view().round) == bool(sample(game).view().round)
    with Folder(tmp_path) as folder:
        journal = folder.open(folder.create(*campaign.read(campaign.write("Éa’s", here), "file")))
        there = Host(journal, seed=2)
        here.random = Random(2)
        assert campaign.write(journal.name, there) == campaign.write("Éa’s", here)
        for step in range(50):
            seat, _, line = pick(here, random)
            if step < 5:
                seat, line = "@gm", ("redo", "undo", "undo", "undo", "redo")[step]
            assert outcome(there, line, seat) == outcome(here, line, seat)
            assert there.state == here.state
        assert there.view() == here.view()


def test_a_file_with_its_accents_apart_is_restored_as_the_clean_one():
    clean = campaign.write("Café", Host.new("supers", ["Zoë"], lines=["npc Rémi", "Zoë roll"]))
    assert campaign.write(*campaign.read(normalize("NFD", clean.decode()).encode(), "it")) == clean


def test_accents_that_were_typed_apart_stay_as_they_were_stored():
    clean = campaign.write("Café", Host.new("supers", [normalize("NFD", "Zoë"), "Θαΐς"]))
    assert campaign.write(*campaign.read(clean, "it")) == clean


@pytest.fixture
def data():
    host = Host.new("supers", ["Zoë"])
    for line in ("npc Lurker hidden", "Zoë roll +3 vs 15 [17]", "undo"):
        host.play(line)
    return campaign.write("Ours", host)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_a_kept_throw_comes_back_however_the_file_was_saved(data, encoding):
    text = json.dumps(json.loads(data), indent=2, ensure_ascii=False, sort_keys=True).replace("\n", "\r\n")
    name, host = campaign.read(text.encode(encoding), "file")
    assert campaign.write(name, host) == data
    assert [throw.total for throw in host.history.last.kept] == [17]
    host.play("Zoë roll +3 vs 15")
    assert host.fact("Zoë.roll.total") == 20


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.update(format="other"), "not a campaign"),
        (lambda file: file.update(version=3), "needs a newer Derring: it has version 3"),
        (lambda file: file.update(version="1"), '"version"'),
        (lambda file: file.update(game="powers"), "its history plays"),
        (lambda file: file.pop("name"), "missing required field `name`"),
        (lambda file: file["entries"].pop(), "should end at entry 6"),
        (lambda file: file["entries"].reverse(), "out of order"),
        (lambda file: file["entries"][-1].update(redo=4), 'entry 6, "redo" is 4'),
        (lambda file: file["entries"][-1].update(target=0), '"target" is 0'),
        (lambda file: file["entries"][-1].update(time=1e300), "no date"),
        (lambda file: file["entries"][-1].update(mood=1), 'newer Derring.*"mood"'),
        (lambda file: file["entries"][4].update(changes=[]), "does not follow"),
        (lambda file: file["entries"][0].update(changes=[]), "no game"),
        (lambda file: file["entries"][0]["changes"][0]["after"].update(game="chess"), "unknown game"),
        (lambda file: file["records"].pop("setup"), "not what its history leads to"),
    ],
)
def test_a_spoiled_file_is_refused_with_the_cause(data, spoil, message):
    file = json.loads(data)
    spoil(file)
    with pytest.raises(Unreadable, match=message):
        campaign.read(json.dumps(file).encode(), "file")


def test_files_that_are_cut_short_too_deep_or_too_large(data, monkeypatch):
    with pytest.raises(Unreadable, match="cut short"):
        campaign.read(data[:-40], "file")
    with pytest.raises(Unreadable, match="nested"):
        campaign.read(b'{"entries":' + b"[" * 200_000, "file")
    with pytest.raises(Unreadable, match="not a campaign"):
        campaign.read(b"", "file")
    monkeypatch.setattr(campaign, "LARGEST", len(data) - 1)
    with pytest.raises(Unreadable, match="larger than the limit"):
        campaign.read(data, "file")
