"""House rules and mixes over HTTP."""


def test_rules_are_shared_between_tables(lobby, table):
    table.play("ruling points-start 4")
    upload = {"text": table.get("house-rules").text}
    assert lobby.table(house_rules=upload).fact("Ash.hero-points") == 4
    other = lobby.table("hero-dice")
    assert "points-start" in " ".join(other.post("house-rules", **upload).json()["skipped"])
    assert other.post("house-rules", "Ash", **upload).status_code == 403
    assert other.post("house-rules", text="show-ods = no").status_code == 400


def test_the_list_shows_the_current_mix(lobby, table):
    table.play("add-on hero-dice on")
    assert lobby.listed()[table.id]["game"] == "supers +hero-dice"
