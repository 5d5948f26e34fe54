"""The effects in a power's entry, such as `Ranged Damage 12, Multiattack`, as the words of a `power` line."""

from collections.abc import Iterator

from msgspec import Struct, field

from derring.core.text import in_quotes, slug
from derring.errors import Unreadable
from derring.importers.pasted.afflictions import DEGREE, SENSE, SENSES, dazzled, degrees
from derring.importers.pasted.editions import ABILITIES
from derring.importers.pasted.spans import COMMA, Span, cased, pattern
from derring.importers.pasted.vocabulary import SHAPES, Vocabulary
from derring.superhero.drafts import drafts
from derring.superhero.effects.affliction import WAYS_OUT
from derring.superhero.modifiers import area

ENHANCED = "Enhanced Trait"
MOST_EFFECTS, _MOST_CLAUSES = 12, 60
_LONGEST_LIMIT = 200
_LONGEST = 1000
"""An entry of more characters is not understood."""
RESISTED = pattern(
    r"(?:resisted(?P<too> (?:and|&) overcome)? by|alternate (?:resistance|save)):? ?\(?"
    r"(?P<defense>dodge|fort|will|tough|ref)[a-z]*\)?"
)
_ONLY_DEFENSE = pattern(r"(?P<defense>dodge|fort|will)(?:itude)?\Z")
_OVERCOME = pattern(r"(?:(?:and|&) )?overcome by:? ?(?P<way>fort(?:itude)?|sleight of hand|[a-z]{3,12})\b")
_DEFENSES = {"fort": "fortitude", "tough": "toughness", "ref": "reflex"}
_CLAUSE = pattern(r"[,;]|\bplus\b|\band\b(?! overcome)(?=[^,;0-9]{0,60}[0-9])|(?=\blinked to\b)")
_ASIDE = pattern(r"\(_*\)")
_RANK = pattern(r":? ?(?:\(_*\) ?)?\+?(?P<rank>[0-9]{1,2})\b(?![-,]?[0-9])")
_ENHANCED = pattern(r"\benhanced (?P<trait>[^\W\d](?:[^\W\d]|[-']| (?=[^\W\d])){0,40}+)")
_RAISED = pattern(r"(?P<trait>[^\W\d][^0-9:,;()+]{1,30}) \+?(?P<rank>[0-9]{1,2})(?: \(\+?[0-9]{1,2}\))?")
_FREE_TEXT = pattern(r"[^\W\d](?:[^\W\d]|[-']| (?=[^\W\d])){0,40}+")
_AREA = pattern(
    rf"\b(?:(?:{SHAPES}) ){{1,3}}area\b(?: (?P<times>[1-9])\b)?(?::[^,;()]*)?|"
    rf"\barea(?: ?[:-] ?| )(?:[0-9]{{1,4}} ?(?:ft\.?|feet|') ?)?(?:{SHAPES})\b"
)
_SHAPE = pattern("|".join(area.SHAPES))
_PERCEPTION = pattern(r"\bperception(?:[-\s]ranged?)?\b")
_RANGED = pattern(r"\branged\b")
_STEP = pattern(r"\b(?:increased|reduced) (?:range|duration|action)(?: [0-9])?: ?")
_TIMES = pattern(r" ?x?(?P<times>[0-9]{1,2})\b(?![-,]?[0-9])")
_ON_RANKS = pattern(r"\bon (?P<ranks>[0-9]{1,2}) (?:damage|ranks)\Z")
_LIFTING = pattern(r"\blimited(?: to|:) lifting")
_LABEL = pattern(r"(?:extras?|flaws?|(?:power )?feats?|traits?):|" + DEGREE.pattern)
_FOLLOWS = pattern(
    r"(?:DC [0-9]{1,2}|lifting str ?[0-9]{1,2}|"
    r"[-+]?[0-9][0-9,]{0,12}(?: ?(?:points?|pp|mph|tons|lbs\.?|toughness|stealth|"
    r"intimidat(?:e|ion)|active defenses(?: included)?|feet/round))?|speed: [0-9]{1,9} miles?/hour"
    rf"|alternate|array|default|{SHAPES})\Z"
)
_LEAD_IN = pattern(r"(?: |[:-]|to\b)*")
_DESCRIBED = ("Feature", "Movement")
"""The effects whose brackets only say in words what they do."""
_WITH_A_REASON = ("Limited", "Quirk", "Side Effect", "Check Required", "Triggered", "Activation")


class Part(Struct):
    """One effect of a power."""

    effect: str
    rank: int
    modifiers: list[str] = field(default_factory=list)
    words: dict[str, str] = field(default_factory=dict)
    spans: list[Span] = field(default_factory=list)
    remarks: list[Span] = field(default_factory=list)
    """Understood, but with more to them than the line can hold."""

    def line(self, place: int = 1) -> str:
        words = {
            "effect": self.effect,
            "rank": self.rank,
            "modifiers": ", ".join(self.modifiers),
            **self.words,
        }
        end = f"-{place}" if place > 1 else ""
        return " ".join(f"{key}{end}={in_quotes(str(text))}" for key, text in words.items() if text != "")

    def __str__(self) -> str:
        raised = cased(self.words.get("against", "Trait").replace("-", " "))
        called = f"Enhanced {raised}" if self.effect == ENHANCED else self.effect
        return ", ".join([f"{called} {self.rank}", *self.modifiers])


class Effects:
    """`built` is for a game that holds effects to its catalogue. In another, an unknown one is free text."""

    def __init__(self, words: Vocabulary, built: bool) -> None:
        self.words, self.catalog, self.built = words, words.catalog, built

    def read(self, body: Span, cost: int | None = None) -> list[Part]:
        parts: list[Part] = []
        for clause in body.split(_CLAUSE)[:_MOST_CLAUSES] if len(body.raw) <= _LONGEST else ():
            found = self._heads(clause, None if parts else cost)
            if len(parts) + len(found) > MOST_EFFECTS:
                break
            if found and self.built and clause.text.lower().startswith("linked to"):
                found[0].spans.append(clause.before(clause.start + len("linked to")))
            parts += found
            if parts and len(found) < 2:
                self.describe(parts[-1], clause)
        if len(parts) == 1 and self.built:
            self._on_some_ranks(parts[0], body)
        return parts

    def _on_some_ranks(self, part: Part, body: Span) -> None:
        """As in `Multiattack and Selective on 5 Damage`, which pays for those on Strength's ranks too."""
        for clause in body.split(COMMA):
            if found := clause.search(_ON_RANKS, bare=True):
                names = self.words.modifiers
                named = [names.get(each[0]) for each in clause.matches(names.pattern, bare=True)]
                some = ", ".join(f"{each} {found['ranks']}" for each in named if each in part.modifiers)
                if some:
                    self._take(part, clause.of(found), partial=some)

    def _heads(self, clause: Span, cost: int | None) -> list[Part]:
        """The effect that a clause names, if any."""
        named = [
            (self.words.effects.get(each[0]), each)
            for each in clause.matches(self.words.effects.pattern, True)
        ]
        if self.built:
            named += [(ENHANCED, each) for each in clause.matches(_ENHANCED, bare=True)]
        elif (free := clause.match(_FREE_TEXT)) and not self.words.modifiers.get(free[0]):
            whole = [each for each in named if each[1].end() == free.end()]
            named = whole or [(cased(" ".join(free[0].split())), free)]
        for effect, found in sorted(named, key=lambda each: (each[1].start(), -each[1].end())):
            rest = clause.after(found.end())
            senses = rest.match(SENSES) if effect == "Dazzle" else None
            if between := senses or rest.after(rest.start + 1).match(self.words.modifiers.pattern):
                rest = rest.after(between.end())
            if rank := _RANK.match(clause.source.bare, rest.start, rest.end):
                part = Part(effect, int(rank["rank"]), spans=[clause.of(found), clause.of(rank, "rank")])
                if effect == ENHANCED:
                    return self._enhanced(part, found.groupdict().get("trait"), clause)
                return [part]
        return self._by_cost(clause, cost) if cost and self.built else []

    def _by_cost(self, clause: Span, cost: int) -> list[Part]:
        """`Immunity to Fortitude Effects • 30 points` gives no rank."""
        found = clause.match(pattern(r"immunity to (?P<what>[^()]{1,60})\Z"))
        words = {"against": " ".join(found["what"].lower().split())} if found else {}
        return [Part("Immunity", cost, words=words, spans=[clause])] if found else []

    def _enhanced(self, part: Part, trait: str | None, clause: Span) -> list[Part]:
        if trait and trait.lower() not in ("trait", "traits"):
            part.words["against"] = _trait(trait)
            return [part]
        raised = [
            Part(ENHANCED, int(each["rank"]), [], {"against": _trait(each["trait"])}, [clause.of(each)])
            for aside in clause.matches(_ASIDE, bare=True)
            for each in clause.of(aside).matches(_RAISED)
        ]
        for each in raised[:1]:
            each.spans += [*part.spans, *map(clause.of, clause.matches(_LABEL))]
        return raised or [part]

    def describe(self, part: Part, clause: Span) -> None:
        """Take the modifiers in a clause, and what its brackets hold."""
        clause = clause.before(min(clause.end, clause.start + _LONGEST))
        self._modifiers(part, clause, bare=True)
        if self.built and part.effect == "Dazzle":
            self._dazzle(part, clause)
        for aside in clause.matches(_ASIDE, bare=True):
            steps: list[str] = []
            numbered = bool(clause.of(aside).search(DEGREE))
            for item in clause.at(aside.start() + 1, aside.end() - 1).split(COMMA, bare=False)[
                :_MOST_CLAUSES
            ]:
                same_degree = numbered and not item.match(DEGREE)
                if label := item.match(_LABEL):
                    part.spans.append(item.of(label))
                    item = item.after(label.end()).trimmed()
                if item.match(_FOLLOWS):
                    part.spans.append(item)
                elif not self._condition(part, item, steps, same_degree):
                    self._detail(part, item)

    def _detail(self, part: Part, item: Span) -> None:
        starts = (RESISTED, _OVERCOME, _AREA, _STEP, _PERCEPTION, _RANGED, self.words.modifiers.pattern)
        subject = self._subject(part)
        if any(map(item.match, starts)) and not (subject and part.effect == "Senses"):
            self._modifiers(part, item, bare=False)
        elif subject and not any(each in item.text for each in "()[]"):
            about = ", ".join(
                filter(None, [part.words.get("against"), item.text.lower().replace(" and ", ", ")])
            )
            self._take(part, item, against=about)
        elif (found := item.match(_ONLY_DEFENSE)) and self.built:
            self.resist(part, item, found["defense"].lower())
        elif part.effect in _DESCRIBED:
            part.spans.append(item)
            part.remarks.append(item)

    def _subject(self, part: Part) -> bool:
        """Whether its brackets say what it is about, as an Immunity's do."""
        kind = self.catalog.effects.get(slug(part.effect))
        return bool(kind and kind.about and not kind.conditions) and part.effect != ENHANCED

    def _dazzle(self, part: Part, clause: Span) -> None:
        found = list(clause.matches(SENSE))
        senses = list(dict.fromkeys(str(each.lastgroup) for each in found))
        second = "Extra Condition" if senses[1:] else ""
        if found and self._take(part, clause.of(found[0]), second, conditions=dazzled(senses)):
            part.spans += map(clause.of, found[1:])

    def _condition(self, part: Part, item: Span, steps: list[str], same_degree: bool) -> bool:
        """`steps` are the degrees so far, to which it adds."""
        kind = self.catalog.effect_kind(part.effect) if self.built else None
        if not kind or not (more := degrees(item.text, [each for step in kind.conditions for each in step])):
            return False
        now = [*steps[:-1], "+".join(steps[-1:] + more)] if same_degree else steps + more
        if taken := self._take(part, item, conditions=",".join(now)):
            steps[:] = now
        return taken

    def _modifiers(self, part: Part, span: Span, bare: bool) -> None:
        """What follows a flaw such as Limited is its reason, and names no modifier."""
        if (found := span.search(_LIFTING, bare)) and part.words.get("against") == "strength":
            part.effect, part.words = "Power-Lifting", {}
            part.spans.append(span.of(found))
        names = self.words.modifiers
        flaws = (each for each in span.matches(names.pattern, bare) if names.get(each[0]) in _WITH_A_REASON)
        flaw = next(flaws, None)
        end = flaw and (span.after(flaw.end()).match(_TIMES) or flaw)
        for named, modifier, words in self._named(part, span.before(end.end()) if end else span, bare):
            if any(named.start < each.end and each.start < named.end for each in part.spans):
                continue
            taken = self._take(part, named, modifier, **words)
            if taken and modifier.startswith(_WITH_A_REASON) and (why := span.after(named.end)):
                part.spans.append(why)
                part.remarks.append(why)
                if self.built and modifier == "Limited" and (lead := why.match(_LEAD_IN)):
                    part.words["limit"] = why.after(lead.end()).text[:_LONGEST_LIMIT]

    def _named(self, part: Part, span: Span, bare: bool) -> Iterator[tuple[Span, str, dict[str, str]]]:
        """Each modifier that may be meant, as a name or as words of the line. The first to fit has it."""
        if (found := span.search(RESISTED)) and (not bare or span.source.bare[found.start()] != "_"):
            modifier, words = self._resistance(part, found["defense"].lower())
            if self.built and found["too"] and "defense" in words:
                yield span.of(found), modifier, words | {"overcome": words["defense"]}
            yield span.of(found), modifier, words
        if (found := span.search(_OVERCOME, bare)) and self.built:
            way = slug(found["way"])
            if (way := _DEFENSES.get(way, way)) in WAYS_OUT:
                yield span.of(found), "", {"overcome": way}
        for each in span.matches(_AREA, bare):
            shape = span.of(each).search(_SHAPE) if self.built else None
            modifier = f"Area {each['times']}" if each["times"] and self.built else "Area"
            yield span.of(each), modifier, {"shape": shape[0].lower()} if shape else {}
        yield from ((span.of(each), "", {}) for each in span.matches(_STEP, bare))
        yield from ((span.of(each), "", {"range": "perception"}) for each in span.matches(_PERCEPTION, bare))
        for each in span.matches(_RANGED, bare):
            times = span.after(each.end()).match(_TIMES)
            yield span.at(each.start(), (times or each).end()), "", {"range": "ranged"}
        for each in span.matches(self.words.modifiers.pattern, bare):
            name, times = self.words.modifiers.get(each[0]), span.after(each.end()).match(_TIMES)
            if times and not any(times.start("times") == taken.start for taken in part.spans):
                yield span.at(each.start(), times.end()), f"{name} {times['times']}", {}
                yield span.at(each.start(), times.end()), name, {}
            else:
                yield span.of(each), name, {}
                yield span.of(each), "Limited" if name.startswith("Limited ") else name, {}

    def resist(self, part: Part, span: Span, defense: str) -> None:
        modifier, words = self._resistance(part, defense)
        self._take(part, span, modifier, **words)

    def _resistance(self, part: Part, word: str) -> tuple[str, dict[str, str]]:
        defense = _DEFENSES.get(word, word)
        if not self.built:
            return f"Alternate Save ({defense.title()})", {}
        kind = self.catalog.effect_kind(part.effect)
        if not kind.defenses and "Attack" not in part.modifiers:
            return "Resistible", {}
        return "Alternate Resistance" if kind.defenses and defense not in kind.defenses else "", {
            "defense": defense
        }

    def _take(self, part: Part, span: Span, modifier: str = "", **words: str) -> bool:
        """Unless the effect cannot have it."""
        modifiers = list(dict.fromkeys(filter(None, [*part.modifiers, modifier])))
        if self.built and not self._allows(part, modifier, modifiers, part.words | words):
            return False
        part.modifiers, part.words = modifiers, part.words | words
        part.spans.append(span)
        part.remarks += [span] if modifier == "Resistible" else []  # The line cannot say by what.
        return True

    def _allows(self, part: Part, modifier: str, modifiers: list[str], words: dict[str, str]) -> bool:
        kind = self.catalog.effect_kind(part.effect)
        name, _, times = modifier.rpartition(" ") if modifier[-1:].isdigit() else (modifier, "", "1")
        row = self.catalog.modifiers_of(kind.name).get(slug(name))
        if modifier and (not row or int(times) > (row.most or int(times))):
            return False
        lists = {
            key: tuple(text.split(",")) for key, text in words.items() if key in ("against", "conditions")
        }
        try:
            drafts(self.catalog, part.effect, part.rank, modifiers=", ".join(modifiers), **(words | lists))
        except Unreadable:
            return False
        return True


def _trait(name: str) -> str:
    """What `Enhanced Initiative` raises is the advantage."""
    key = slug(name)
    return "improved-initiative" if key == "initiative" else ABILITIES.keys.get(key, key)
