import pytest

from derring.rooms import limits


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def test_a_seat_has_a_burst_and_then_its_rate():
    clock = Clock()
    pace = limits.Pace(clock)
    for clock.now, allowed in [(0, 2000), (0.5, 500), (3600, 2000)]:
        assert sum(pace.allows() for _ in range(5000)) == allowed


def test_a_move_that_comes_too_fast_is_refused_and_can_be_sent_again(near, monkeypatch):
    clock, pace = Clock(), limits.Pace
    monkeypatch.setattr(limits, "BURST", 1)
    monkeypatch.setattr(limits, "Pace", lambda: pace(clock))
    table = near.table()
    table.play("hero Cy")
    refused = table.move("hero Di", id="di")
    assert refused.status_code == 429
    assert "1,000 moves a second" in refused.json()["message"]
    with table.listen() as gm:
        gm.send(type="move", line="hero Di", id="di")
        assert gm.until("answer")[-1]["status"] == 429
    table.play("Ash roll +1", by="Ash")
    assert len(table.view()["characters"]) == 3
    clock.now += 1
    assert table.move("hero Di", id="di").status_code == 200
    assert len(table.view()["characters"]) == 4


@pytest.mark.parametrize(
    ("line", "limit"),
    [("npc Goons count=1001", "1,000"), (f"npc {'x' * 81}", "80"), ("Ash roll +1000001", "1,000,000")],
)
def test_a_line_past_a_limit_is_told_the_limit(table, line, limit):
    answer = table.move(line)
    assert answer.status_code == 400
    assert limit in answer.json()["message"]
