"""One stat block as a character's sheet."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.state import State
from derring.importers.found import Sheet
from derring.importers.passages import COMPLICATIONS, NOTES, passage
from derring.importers.pasted import costs, lists, totals
from derring.importers.pasted.arms import Arms
from derring.importers.pasted.attacks import MOST_ATTACKS, Attack, attacks, damage_list
from derring.importers.pasted.claims import Reading
from derring.importers.pasted.editions import THIRD
from derring.importers.pasted.effects import Effects
from derring.importers.pasted.figures import Figure
from derring.importers.pasted.layout import Block, sections
from derring.importers.pasted.powers import Powers
from derring.importers.pasted.spans import Span
from derring.importers.pasted.trial import Trial
from derring.importers.pasted.vocabulary import Vocabulary


class _Reader:
    def __init__(self, block: Block, name: str, empty: State, words: Vocabulary) -> None:
        self.block, self.edition, self.words = block, block.edition, words
        self.r, self.trial = Reading(block.whole, name), Trial(empty)
        self.effects = Effects(words, built=self.edition is THIRD)
        self.sections = sections(block)

    def bodies(self, *kinds: str) -> list[Span]:
        return [each.body for each in self.sections if each.kind in kinds]

    def title(self) -> None:
        r, block = self.r, self.block
        r.claim(block.name, "Name")
        if block.level:
            r.claim(block.whole.of(block.level), f"Power level: {block.level['level']}")
            self.trial.write("power-level", int(block.level["level"]))
        else:
            r.warn(f"No power level was found, so it is {self.trial.trait('power-level')}.")
        for each in self.sections:
            if each.kind == "other":
                r.claim(each.heading.at(each.heading.start, each.body.end).trimmed(), "Note", note=True)
            elif each.kind != "totals":
                r.claim(each.heading, "Heading")

    def abilities(self) -> dict[str, int]:
        """Those that the character has."""
        printed = totals.abilities(self.r, self.edition, self.block.abilities)
        had = {key: value for key, value in printed.items() if value is not None}
        for key, value in had.items():
            self.trial.write(key, value)
        absent = ", ".join(key for key in printed if key not in had)
        if self.effects.built:
            self.trial.write("lacks", absent)
        elif absent:
            self.r.warn(f"This game has no absent abilities, so {absent.upper()} counts as 10.")
        return had

    def defenses(self) -> dict[str, Figure]:
        """The first figure for each. Among the 3rd edition's attacks, only Initiative is one."""
        found: dict[str, Figure] = {}
        for each in self.sections:
            if each.kind in ("abilities", "defense", "offense", "totals") or not self.effects.built:
                for figure in self.edition.defenses.figures(each.body) if each.kind != "powers" else ():
                    if each.kind != "offense" or figure.key == "initiative" or not self.effects.built:
                        found.setdefault(figure.key, figure)
        return found

    def attacks(self, figures: list[Span]) -> Iterator[Attack]:
        for body in self.bodies("offense"):
            listed, found = damage_list(body)
            yield from found
            for cut in sorted(filter(None, [*figures, listed]), key=lambda each: each.start):
                if body.start <= cut.start < body.end:
                    yield from attacks(body.before(cut.start), self.words)
                    body = body.after(cut.end)
            yield from attacks(body, self.words)

    def sheet(self) -> Sheet:
        r, trial, words, built = self.r, self.trial, self.words, self.effects.built
        self.title()
        abilities, defenses = self.abilities(), self.defenses()
        listed = list(self.attacks([each.span for each in defenses.values()]))[:MOST_ATTACKS]
        skills = [item for body in self.bodies("skills")[:2] for item in lists.skills(r, body, words.skills)]
        feats = [
            item
            for body in self.bodies("advantages")[:2]
            for item in lists.feats(r, body, words.feats, built)
        ]
        trial.add_ranks("skills", *((each.name, each.ranks or 0) for each in skills))
        trial.add_ranks("feats", *((each.name, each.ranks or 0) for each in feats))

        powers = Powers(r, self.effects)
        for each in self.sections:
            if each.kind in ("powers", "equipment"):
                powers.read(each.body, equipment=each.kind == "equipment")
        given = powers.give(trial, [each.name for each in listed])
        if built:
            costs.fit_costs(r, trial, given)

        # Each step rests on those before it.
        printed = {key: totals.printed_defense(each) for key, each in defenses.items() if each.numbers}
        totals.switch_on(trial, abilities | printed)
        totals.fit_abilities(trial, abilities)
        totals.fit_feats(trial, feats)
        totals.fit_skills(r, trial, skills)
        for figure in defenses.values():
            totals.fit_defense(r, trial, self.edition, figure)
        arms, points = Arms(r, trial, self.effects, given, listed), trial.points()
        for attack in listed:
            arms.fit(attack)
        for each in self.sections:
            if each.kind == "totals":
                costs.check_total(r, trial, each.heading, points)

        complications = [
            text for body in self.bodies("complications")[:1] for text in lists.complications(r, body)
        ]
        pieces, notes = r.finish()
        entries = [passage(COMPLICATIONS, each) for each in complications] + [
            passage(NOTES, each) for each in notes
        ]
        return replace(
            trial.sheet(r.name),
            entries=tuple(entries),
            pieces=pieces,
            marked=tuple(r.marked),
            worked_out=self.edition.worked_out,
        )


def read_block(block: Block, name: str, empty: State, words: Vocabulary) -> tuple[Sheet, list[str]]:
    """The sheet, and its warnings."""
    reader = _Reader(block, name, empty, words)
    return reader.sheet(), reader.r.warnings
