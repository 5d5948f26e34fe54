"""`derring lab`: a command for each question, made from its fields."""

from collections.abc import Iterator
from contextlib import ExitStack
from inspect import Parameter, Signature, cleandoc
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperGroup

from derring.cli.lab_output import save_chart, show
from derring.cli.lab_progress import stoppable, watched
from derring.cli.lab_tables import empty, scripted
from derring.cli.usage import PlainCommand
from derring.core.text import listing
from derring.errors import Unreadable
from derring.lab import catalog
from derring.lab.questions import LabQuestion, Work

MOST_WORKERS = 256
_METAVARS = {"whole": "N", "number": "NUMBER", "text": "TEXT"}


class _Questions(TyperGroup):
    """Lists every question, and loads only the one that is asked."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args and args[0] in catalog.QUESTIONS:
            self.commands[args[0]] = typer.main.get_command(_app_for(catalog.load(args[0])))
        return super().resolve_command(ctx, args)


lab = typer.Typer(cls=_Questions, no_args_is_help=True, rich_markup_mode=None)
for _name, _summary in catalog.QUESTIONS.items():
    lab.command(_name, short_help=_summary)(lambda: None)


def _app_for(question: type[LabQuestion]) -> typer.Typer:
    def command(**given: Any) -> None:
        values = {each.name: given.pop(f"field_{each.name}") for each in catalog.fields(question)}
        _ask(catalog.pose(question, values, as_options=True), **given)

    parameters = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=kind)
        for name, kind, default in (*map(_field_option, catalog.fields(question)), *_options(question))
    ]
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(question.name, cls=PlainCommand, help=cleandoc(question.__doc__ or question.title))(command)
    return app


def _field_option(field: catalog.Field) -> tuple[str, Any, Any]:
    """Values are taken as text, so that the page and the command read them alike."""
    words = f"{field.title.rstrip('.')}. {field.description}".strip()
    if field.kind == "flag":
        flags = f"{field.option}/--no-{field.option[2:]}" if field.default else field.option
        return f"field_{field.name}", bool, typer.Option(bool(field.default), flags, help=words)
    if field.kind == "choice":
        words += f" One of {field.takes}."
    default = ... if field.required else None if field.default in (None, "") else str(field.default)
    option = typer.Option(default, field.option, help=words, metavar=_METAVARS.get(field.kind, "CHOICE"))
    return f"field_{field.name}", str | None, option


def _options(question: type[LabQuestion]) -> Iterator[tuple[str, Any, Any]]:
    def option(panel: str, name: str, kind: Any, default: Any, words: str, **more: Any) -> Any:
        return name, kind, typer.Option(default, f"--{name}", help=words, rich_help_panel=panel, **more)

    if question.needs_characters:
        yield "file", Path, typer.Argument(..., metavar="FILE", help="A script that sets up heroes and NPCs.")
    else:
        games = f"A game, with any add-ons: {listing(question.games, 'or') or 'supers +hero-dice'}."
        yield option("The table", "game", str, catalog.usual_game(question), games, metavar="GAME")
    if question.takes_characters:
        words = "A script that sets up the heroes, in place of --game."
        yield "file", Path | None, typer.Argument(None, metavar="[FILE]", help=words)
    yield option("The table", "rules", Path | None, None, "A file of house rules.", metavar="FILE")
    words = "A file that defines a mechanic, or the name of one in the gallery. It may be repeated."
    yield option("The table", "mechanic", list[str] | None, None, words, metavar="FILE")
    if question.long:
        words = "How many processes. All cores, if left out."
        yield option("Running", "workers", int | None, None, words, min=1, max=MOST_WORKERS, metavar="N")
        yield option("Running", "scheduler", str | None, None, "Run on this Dask cluster.", metavar="ADDRESS")
    yield option("Output", "json", bool, False, "Print one JSON value.")
    yield option("Output", "csv", bool, False, "Print one sheet as CSV.")
    yield option("Output", "chart", Path | None, None, "Also draw a chart, as .svg or .png.", metavar="FILE")
    words = "Which sheet to print or draw, counting from 1."
    yield option("Output", "sheet", int | None, None, words, min=1, metavar="N")


def _ask(
    question: LabQuestion,
    rules: Path | None,
    json: bool,
    csv: bool,
    chart: Path | None,
    sheet: int | None,
    mechanic: list[str] | None,
    game: str = "",
    file: Path | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> None:
    if json and csv:
        raise Unreadable("Give --json or --csv, not both.")
    if file and game not in ("", catalog.usual_game(type(question))):
        raise Unreadable("Give --game or a script, not both: a script names its own game.")
    if chart and chart.suffix.lower() not in (".svg", ".png"):
        raise Unreadable(f"{chart}: a chart's file must end in .svg or .png.")
    if chart and not chart.parent.is_dir():
        raise Unreadable(f"{chart}: there is no folder {chart.parent}.")
    seed, named = getattr(question, "seed", 0) or 0, mechanic or []
    table = scripted(file, rules, seed, named) if file else empty(game, rules, named)
    with ExitStack() as stack:
        work = Work(workers, scheduler)
        if question.long:
            stack.enter_context(stoppable(work))
            work = stack.enter_context(watched(work))
        answer = catalog.ask(question, table, work)

    try:
        show(answer, json, csv, sheet)
    finally:  # A reader that leaves early, as `head` does, must not cost the chart.
        if chart:
            save_chart(answer, chart, sheet)
    if answer.stopped_early:
        raise typer.Exit(130)
