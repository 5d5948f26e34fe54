"""A command's `--help`, in a user's words. Typer's own shows Python's types, such as `<bool>`."""

from collections.abc import Iterator
from typing import Any

from typer.core import TyperCommand


class PlainCommand(TyperCommand):
    """Each argument and each option that takes a value is shown by its `metavar`."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = [each for each in self.params if _is_argument(each)]
        needed = [*arguments, *(each for each in self.params if each.required and each not in arguments)]
        return [*(_name(each) if each.required else f"[{_name(each)}]" for each in needed), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for each in self.get_params(ctx):
            usual = "Arguments" if _is_argument(each) else "Options"
            title = getattr(each, "rich_help_panel", None) or usual
            sections.setdefault(title, []).append((_name(each), " ".join(_sentences(each))))
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)


def _is_argument(param: Any) -> bool:
    return bool(param.param_type_name == "argument")


def _name(param: Any) -> str:
    if _is_argument(param):
        return f"{param.metavar}{'' if param.nargs == 1 else '...'}"
    flags = ", ".join([*sorted(param.opts, key=len), *param.secondary_opts])
    return flags if param.is_flag else f"{flags} {param.metavar}"


def _sentences(param: Any) -> Iterator[str]:
    yield param.help or ""
    if param.default is not None and not getattr(param, "is_flag", False):
        yield f"Default: {param.default}."
