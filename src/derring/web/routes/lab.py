"""The lab's routes: the same for the lobby, with the host key, and for a table, with the GM's token."""

import asyncio
from collections.abc import Sequence
from functools import cache, partial
from importlib.resources import files
from inspect import cleandoc, get_annotations
from typing import Annotated, Any, Literal

from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Struct
from msgspec.structs import asdict

from derring.core.state import State
from derring.core.text import listing
from derring.errors import Unreadable
from derring.games import GAMES
from derring.lab import catalog, formats
from derring.lab.answers import Answer, Column
from derring.lab.estimates import Estimate
from derring.samples import sample
from derring.web import limits
from derring.web.access import TABLE, Call, gm_only, gm_room, host_only
from derring.web.lab_jobs import Job, Lab
from derring.web.lab_tasks import set_up
from derring.web.problems import Denied, problems
from derring.web.routes.house_rules import Upload
from derring.web.routes.mechanics import MechanicFiles

MEDIA = {"json": "application/json", "csv": "text/csv", "svg": "image/svg+xml", "png": "image/png"}


class LabRequest(Struct, forbid_unknown_fields=True):
    """`game`, `script`, `house_rules`, `mechanics` and `dice` are for the lobby's lab alone."""

    question: limits.Short
    values: dict[limits.Short, limits.Line | int | float | bool | None] = {}
    game: limits.Short = ""
    script: str = ""
    house_rules: Upload | None = None
    replace: bool = False
    """Stop your last question if it is still running, where otherwise this one is refused."""
    mechanics: MechanicFiles = ()
    dice: limits.Short = ""
    """For the game that takes any dice."""


class LabField(Struct):
    name: str
    title: str
    description: str
    kind: str
    required: bool
    default: Any
    choices: tuple[Any, ...]
    least: float | None
    most: float | None
    examples: dict[str, list[str]]
    """Values that work: in a table's lab under `table`, and in the lobby's under each sample's game."""


class LabQuestion(Struct):
    name: str
    title: str
    help: str
    games: tuple[str, ...]
    needs_characters: bool
    long: bool
    fields: list[LabField]
    problem: str


class LabSheet(Struct):
    title: str
    columns: tuple[Column, ...]
    rows: list[list[str]]
    charted: bool


class LabAnswer(Struct):
    title: str
    summary: tuple[str, ...]
    standing: str
    assumes: str
    sheets: list[LabSheet]
    asked_of: str
    asides: tuple[str, ...]


class LabJob(Struct):
    id: str
    question: str
    running: bool
    done: int
    total: int
    problem: str
    answer: LabAnswer | None
    values: dict[str, Any]
    asked_at: float
    """In seconds since 1970."""
    table_changed: bool
    so_far: Sequence[Estimate]
    """While fights are being played, the heroes' chance from those that have ended."""


class LabMenu(Struct):
    table: str
    questions: list[LabQuestion]
    samples: dict[str, str]
    job: LabJob | None


def _lab(request: Call) -> tuple[Lab, str]:
    return request.app.state.lab, request.path_params.get("table_id", "")


def _job(request: Call, id: str) -> Job:
    lab, owner = _lab(request)
    return lab.job(owner, id)


def _described(name: str, table: State | None) -> LabQuestion:
    asked = catalog.load(name)
    problem = ""
    if table and not catalog.suits(asked, table):
        problem = f"This is a question for {listing((GAMES[each].title for each in asked.games), 'or')}."
    tables = {"table": table} if table else {}
    if not table and asked.needs_characters:
        tables = _sample_tables()
    examples = {key: asked.examples(each) for key, each in tables.items() if catalog.suits(asked, each)}
    # A question's own fields come before those that it shares with others.
    own = {name: place for place, name in enumerate(get_annotations(asked))}
    fields = [_field(each, examples) for each in catalog.fields(asked)]
    fields.sort(key=lambda each: own.get(each.name, len(own)))
    about = " ".join(cleandoc(asked.__doc__ or "").split())
    return LabQuestion(
        name, asked.title, about, asked.games, asked.needs_characters, asked.long, fields, problem
    )


def _field(field: catalog.Field, examples: dict[str, dict[str, list[str]]]) -> LabField:
    declared = {key: getattr(field, key) for key in LabField.__struct_fields__ if key != "examples"}
    own = {key: each[field.name] for key, each in examples.items() if field.name in each}
    return LabField(**declared, examples=own)


@cache
def _sample_tables() -> dict[str, State]:
    return {game: sample(game).state for game in GAMES}


def _samples() -> dict[str, str]:
    return {game: files("derring.samples").joinpath(f"{game}.play").read_text("utf-8") for game in GAMES}


def _readable(answer: Answer) -> LabAnswer:
    sheets = [
        LabSheet(each.title, each.columns, formats.shown_rows(each), bool(each.chart and each.rows))
        for each in answer.sheets
    ]
    standing, asked_of = formats.standing(answer), formats.asked_of(answer)
    return LabAnswer(answer.title, answer.summary, standing, answer.assumes, sheets, asked_of, answer.asides)


async def _told(request: Call, job: Job, brief: bool = False) -> LabJob:
    running, problem, answer = job.running, job.problem, job.answer
    readable = await asyncio.to_thread(_readable, answer) if answer and not brief else None
    owner = _lab(request)[1]
    changed = bool(owner) and job.is_behind(gm_room(request, owner).host.state)
    asked = asdict(job.question), job.asked_at
    so_far = job.so_far if running else ()
    return LabJob(
        job.id, job.question.name, running, *job.progress, problem, readable, *asked, changed, so_far
    )


@get("/", summary="List the lab's questions, with their fields and the latest job", responses=problems())
async def menu(request: Call) -> LabMenu:
    lab, owner = _lab(request)
    room = gm_room(request, owner) if owner else None
    table = room.host.state if room else None
    questions = await asyncio.to_thread(lambda: [_described(name, table) for name in catalog.QUESTIONS])
    latest = await _told(request, lab.jobs[owner]) if owner in lab.jobs else None
    if room:
        return LabMenu(room.name or room.host.state.rules.title, questions, {}, latest)
    await lab.warm_up()
    return LabMenu("", questions, await asyncio.to_thread(_samples), latest)


@post("/jobs", status_code=202, summary="Ask the lab a question", responses=problems(409, 413, 429))
async def start(request: Call, data: JSONBody[LabRequest]) -> LabJob:
    """A table's lab works on a copy of the table as it stands."""
    lab, owner = _lab(request)
    asked = await asyncio.to_thread(catalog.load, data.question)
    question = catalog.pose(asked, data.values)
    if owner:
        if data.game or data.script or data.house_rules:
            raise Unreadable("A table's lab takes no game, script or house rules: it uses the table's own.")
        if data.mechanics or data.dice:
            raise Unreadable("A table's lab takes no mechanics or dice: it uses the table's own.")
        catalog.check_game(asked, gm_room(request, owner).host.state)
    elif asked.needs_characters and not data.script.strip():
        raise Unreadable("This question needs a script that sets up heroes and NPCs.")
    elif data.game and data.script:
        raise Unreadable("Give a game or a script, not both: a script names its own game.")
    mechanics = await asyncio.to_thread(lambda: [file.read() for file in data.mechanics])
    if data.replace:
        await lab.make_way(owner)
    if owner:
        return await _told(request, lab.start(owner, question, gm_room(request, owner).host.state))
    game, seed = data.game or catalog.usual_game(asked), getattr(question, "seed", 0) or 0
    scripted = partial(set_up, game, data.script, data.house_rules, seed, mechanics, data.dice)
    return await _told(request, lab.start(owner, question, scripted))


@get("/jobs/{job_id:str}", summary="See a job's progress, and then its answer", responses=problems(404))
async def watch(
    request: Call,
    job_id: FromPath[str],
    brief: Annotated[bool, QueryParameter(description="Leave out the answer.")] = False,
) -> LabJob:
    return await _told(request, _job(request, job_id), brief)


@post("/jobs/{job_id:str}/stop", status_code=202, summary="Stop a long job", responses=problems(404))
async def stop(request: Call, job_id: FromPath[str]) -> LabJob:
    """It ends soon, with the results so far."""
    job = _job(request, job_id)
    job.stop.set()
    return await _told(request, job)


@get("/jobs/{job_id:str}/file", summary="Download an answer", responses=problems(404, 409))
async def download(
    request: Call,
    job_id: FromPath[str],
    kind: Annotated[Literal["json", "csv", "svg", "png"], QueryParameter(name="as")] = "json",
    sheet: Annotated[int, QueryParameter(description="Counting from 1.")] = 1,
    narrow: Annotated[bool, QueryParameter(description="Lay a chart out for a phone.")] = False,
    bare: Annotated[bool, QueryParameter(description="Draw the plot with no words around it.")] = False,
) -> Response[bytes]:
    job = _job(request, job_id)
    if not (answer := job.answer):
        raise Denied(409, job.problem or "The answer is not ready.")
    if kind == "json":
        content = (await asyncio.to_thread(formats.as_json, answer)).encode()
    elif kind == "csv":
        text = await asyncio.to_thread(formats.as_csv, answer, formats.sheet_numbered(answer, sheet))
        content = text.encode("utf-8-sig")
    else:
        content = await _lab(request)[0].chart(
            answer, formats.sheet_numbered(answer, sheet), kind, narrow, bare
        )
    saved_as = {"Content-Disposition": f'attachment; filename="{job.question.name}.{kind}"'}
    return Response(content, media_type=MEDIA[kind], headers=saved_as)


routers = [
    Router(path, route_handlers=[menu, start, watch, stop, download], guards=[guard], tags=["Lab"])
    for path, guard in (("/api/lab", host_only), (f"{TABLE}/lab", gm_only))
]
