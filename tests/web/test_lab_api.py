"""The lab over HTTP."""

import time

import pytest


class Lab:
    def __init__(self, lobby, table=None):
        self.http = lobby.http
        self.path, self.headers = (
            (f"{table.path}/lab", table.headers("gm")) if table else ("/api/lab", lobby.key)
        )

    def get(self, route="", **params):
        return self.http.get(self.path + route, params=params, headers=self.headers)

    def post(self, route="/jobs", **body):
        return self.http.post(self.path + route, json=body, headers=self.headers)

    def until(self, job, reached=lambda job: not job["running"]):
        for _ in range(1800):
            if reached(job := self.get(f"/jobs/{job['id']}").json()):
                return job
            time.sleep(0.1)
        pytest.fail(f"The job stands at {job}")

    def ask(self, question, **body):
        started = self.post(question=question, **body)
        assert started.status_code == 202, started.text
        return self.until(started.json())

    def file(self, job, kind="json"):
        return self.get(f"/jobs/{job['id']}/file", **{"as": kind})


def test_an_answer_in_every_format(lobby):
    lab = Lab(lobby)
    job = lab.ask("bag", values={"cubes": "yellow=2,red=1", "pulls": "1"})
    assert "33.33%" in job["answer"]["sheets"][0]["rows"][1]
    assert lab.file(job).json()["dooms"] == {"0": "2/3", "1": "1/3"}
    assert str(1 / 3) in lab.file(job, "csv").text
    assert lab.file(job, "png").content.startswith(b"\x89PNG")
    assert lab.file(job, "gif").status_code == 400
    assert lab.get().json()["job"] == job
    assert lab.get("/jobs/other").status_code == 404


def test_a_table_answers_by_its_own_rulings(lobby, table):
    table.play("ruling effort-bonus 5")
    own, any_game = Lab(lobby, table), Lab(lobby)
    answer = own.ask("worth")["answer"]
    assert answer != any_game.ask("worth", game="supers")["answer"]
    assert answer == any_game.ask("worth", game="supers", house_rules={"text": "effort-bonus = 5"})["answer"]


def test_only_the_gm_and_the_host_get_in(lobby, table):
    assert table.get("lab").status_code == 200
    assert table.get("lab", by="Ash").status_code == 403
    assert table.post("lab/jobs", by="Ash", question="worth").status_code == 403
    assert lobby.table().get("lab", by=table.tokens["gm"]).status_code == 401
    assert lobby.http.get("/api/lab", headers=table.headers("gm")).status_code == 401


def test_a_fight_runs_beside_the_table_and_stops(lobby, table):
    table.play("npc Brute")
    lab, before = Lab(lobby, table), table.view()
    job = lab.post(question="fight", values={"runs": 5000}).json()
    try:
        assert lab.post(question="worth").status_code == 409
        assert lab.file(job).status_code == 409
        assert Lab(lobby).get(f"/jobs/{job['id']}").status_code == 404
        [early] = lab.until(job, lambda job: job["done"] or not job["running"])["so_far"]
        assert early["low"] <= early["wins"] / early["runs"] <= early["high"]
        assert table.view() == before
        table.play("npc Latecomer")
    finally:
        lab.post(f"/jobs/{job['id']}/stop")
    found = lab.file(lab.until(job))
    assert found.json()["stopped_early"]
    assert early["runs"] <= sum(found.json()["wins"].values()) < 5000
    assert lab.until(job)["so_far"] == []
    assert "Latecomer" not in found.text


def test_a_new_question_can_replace_one_that_is_running(lobby, table):
    table.play("npc Brute")
    lab = Lab(lobby, table)
    old = lab.post(question="fight", values={"runs": 10**6}).json()
    table.play("remove Brute")
    table.play("npc Imp")
    assert lab.post(question="fight", values={"runs": "x"}, replace=True).status_code == 400
    assert lab.get(f"/jobs/{old['id']}").json()["running"]
    new = lab.ask("fight", values={"runs": 2}, replace=True)
    old = lab.until(old)
    assert ("against Imp," in new["answer"]["asked_of"], new["table_changed"]) == (True, False)
    assert ("against Brute," in old["answer"]["asked_of"], old["table_changed"]) == (True, True)
    assert lab.file(old).json()["stopped_early"]
    lab.ask("worth")
    assert lab.get(f"/jobs/{old['id']}").status_code == 404


@pytest.mark.parametrize(
    ("cubes", "line", "changed"),
    [
        ("Ash", "cubes Ash red", True),
        ("red=1", "cubes Ash red", False),
        ("red=1", "ruling pulled-cubes returned", True),
    ],
)
def test_an_answer_says_whether_what_it_rests_on_has_changed(lobby, table, cubes, line, changed):
    table.play("add-on effort-bag on")
    lab = Lab(lobby, table)
    job = lab.ask("bag", values={"cubes": cubes})
    table.play(line)
    now = lab.get(f"/jobs/{job['id']}", brief=True).json()
    assert (job["table_changed"], now["table_changed"], now["answer"]) == (False, changed, None)
    table.play("undo")
    assert lab.get().json()["job"] == job


def test_a_pasted_script_is_played(lobby):
    lab = Lab(lobby)
    job = lab.ask("fight", script=lab.get().json()["samples"]["supers"], values={"runs": 3})
    assert sum(lab.file(job).json()["wins"].values()) == 3


@pytest.mark.parametrize("verb", ["import", "RULES", "refuse T-9 import"])
def test_a_pasted_script_reads_no_path(lobby, tmp_path, verb):
    (tmp_path / "file.csv").write_text("Name\nPrivate\n")
    job = Lab(lobby).ask("fight", script=f'game supers\n{verb} "{(tmp_path / "file.csv").as_posix()}"')
    assert job["problem"].startswith("Script:2: ")
    assert "Private" not in job["problem"]
    assert verb.startswith("refuse") or "reads a file" in job["problem"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"question": "wroth"}, "worth"),
        ({"question": "bag", "values": {"pulls": "x"}}, "whole number"),
        ({"question": "fight"}, "needs a script"),
        ({"question": "fight", "values": {"scheduler": "x"}}, "scheduler"),
        ({"question": "fight", "scheduler": "x"}, "scheduler"),
    ],
)
def test_bad_requests_name_their_cause(lobby, body, cause):
    answer = Lab(lobby).post(**body)
    assert answer.status_code == 400
    assert cause in answer.json()["message"]
