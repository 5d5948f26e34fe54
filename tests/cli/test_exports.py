import pytest
from helpers.command import outcome, status

from derring.samples import sample
from derring.store import Folder, campaign


def test_a_campaign_moves_to_another_folder(tmp_path, capsys):
    here, there, file, host = tmp_path / "here", tmp_path / "there", tmp_path / "a.json", sample("supers")
    with Folder(here) as folder:
        folder.create("Ours", host)
    assert status("export", "ours", "--data", here, "-o", file) == 0
    assert status("restore", file, "--data", there) == 0
    capsys.readouterr()
    assert status("export", "Ours", "--data", there) == 0
    assert capsys.readouterr().out == file.read_text("utf-8")
    [hero], *_ = host.seats().values()
    for form in ("roster", "recap"):
        assert status("export", "Ours", "--data", there, "--as", form) == 0
        assert hero in capsys.readouterr().out
    for wrong in (["Theirs"], ["Ours", "--session", 1], ["Ours", "--as", "recap", "--session", 9]):
        assert status("export", *wrong, "--data", there) == 2
    assert status("export", "Ours", "--data", there, "-o", tmp_path / "no" / "such") == 2
    file.write_bytes(file.read_bytes()[:-99])
    assert status("restore", file, "--data", there) == 2
    assert "cut short" in capsys.readouterr().err
    assert len(list((there / "tables").iterdir())) == 1


@pytest.mark.parametrize("command", ["export", "backups"])
def test_a_mistyped_data_folder_is_not_made(tmp_path, capsys, command):
    typo = tmp_path / "typo"
    assert outcome(capsys, command, "Ours", "--data", typo) == (2, "", f"There is no data folder {typo}.\n")
    assert not typo.exists()


def test_a_campaign_given_to_import_is_sent_to_restore(tmp_path, capsys):
    file = tmp_path / "ours.json"
    file.write_bytes(campaign.write("Ours", sample("supers")))
    code, _, err = outcome(capsys, "import", file, "--game", "supers")
    assert code == 2 and "derring restore" in err
