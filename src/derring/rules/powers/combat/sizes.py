"""What size does to an attack (PP-13)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.panels import Term
from derring.core.state import State
from derring.superhero.moments import ATTACK_TERMS, Attempt
from derring.superhero.sizes import size_over

section = Section()


@section.answers(ATTACK_TERMS)
def _size(s: State, attempt: Attempt) -> Iterator[Term]:
    if attempt.effect.range == "ranged":
        yield Term("size", size_over(s, attempt.target, attempt.who))
