"""Mental Transform changes a mind by degrees. At the last of them, no check brings it back (PP-14)."""

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.text import counted
from derring.play.conditions.condition import ConditionKind
from derring.play.hooks import CONDITIONS
from derring.superhero.blows import Agree, Cause
from derring.superhero.courses import UNCHECKED, condition_from, degree, set_degree
from derring.superhero.defenses import passive_defense
from derring.superhero.minds import DEEPEST, MindRules

section = Section()


class MentalTransform(MindRules):
    name = "Mental Transform"
    condition = "mind-altered"
    depths = ("surface thoughts", "memory", "personality", "the subconscious")

    def suffer(self, d: Draft, who: str, cause: Cause, amount: int, agree: Agree) -> str:
        course, like = (
            self.course(d, who, cause),
            condition_from(d, cause, passive_defense(cause.blow.effect)),
        )
        if amount < degree(d, who, course):
            return agree(f"is already more deeply {self.condition}")
        set_degree(d, who, course, amount, replace(like, source=UNCHECKED) if amount == DEEPEST else like)
        return agree(f"is {self.condition} by {counted(amount, 'degree')}: {self.depths[amount - 1]}")


section.has(
    CONDITIONS,
    ConditionKind(
        MentalTransform.condition,
        f"By degree, it changes {', '.join(MentalTransform.depths)}. The GM says how.",
        "PP-14",
        counts=True,
    ),
)
