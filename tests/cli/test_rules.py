"""`derring rules`, `--rules` and the `rules` line."""

from helpers.command import status


def test_a_printed_file_is_checked_and_loaded(tmp_path, capsys):
    assert status("rules", "supers", "+hero-dice") == 0
    house, script = tmp_path / "our rules.toml", tmp_path / "a.play"
    house.write_text(capsys.readouterr().out.replace('show-odds = "yes"', "show-odds = no"), "utf-8")
    assert status("rules", "--check", house) == 0
    script.write_text('game supers\nrules "our rules.toml"\nexpect ruling.show-odds = no\n')
    assert status("run", script) == 0
    assert "belongs to the +hero-dice add-on" in capsys.readouterr().out
    script.write_text("game supers\nexpect ruling.show-odds = no\n")
    assert (status("run", script), status("run", script, "--rules", house)) == (1, 0)
    house.write_text("show-odds = 7")
    assert status("rules", "--check", house) == 2
