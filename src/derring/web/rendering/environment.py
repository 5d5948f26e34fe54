"""Jinja for the table's screens, which are drawn at every move.

Their templates read only frozen values, and call only macros and plain functions. So some of Jinja's general
steps can be shorter. A test holds the result to plain Jinja's.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from jinja2 import Environment
from jinja2.compiler import CodeGenerator, Frame
from jinja2.nodes import CondExpr, Const, Template
from jinja2.runtime import Context
from markupsafe import escape


class _Context(Context):
    def call(
        self,
        function: Callable[..., Any],
        /,
        *args: Any,
        _loop_vars: object = None,
        _block_vars: object = None,
        **named: Any,
    ) -> Any:
        """No function asks to be handed the context."""
        return function(*args, **named)


class _Generator(CodeGenerator):
    def visit_Template(self, node: Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escape")

    def visit_CondExpr(self, node: CondExpr, frame: Frame) -> None:
        """With no `else` it gives empty text, not an object that prints as that."""
        super().visit_CondExpr(CondExpr(node.test, node.expr1, node.expr2 or Const("")), frame)


class ScreenEnvironment(Environment):
    context_class = _Context
    code_generator_class = _Generator
    getattr = staticmethod(getattr)  # type: ignore[assignment]
    """A dot is never a key of a dict."""
    escape = staticmethod(lru_cache(maxsize=2048, typed=True)(escape))
    """The same few words come again and again. `typed` tells text from markup that reads the same."""
