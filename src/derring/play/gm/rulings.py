"""Making a ruling, or setting many house rules in one move (T-6)."""

from collections.abc import Sequence
from typing import Annotated, Any

from derring.core.args import Arg, Label, Pairs, Speaker, Word
from derring.core.assembly import SETTINGS
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move
from derring.core.settings import Setting
from derring.core.state import State
from derring.core.text import listing, slug, unknown
from derring.play.hooks import RULING_CHANGES, SETUP_CHANGES

section = Section()


class SettingName(Arg, frozen=True):
    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return list(SETTINGS(speaker.state))

    def read(self, word: Word, speaker: Speaker) -> str:
        if slug(word.text) not in SETTINGS(speaker.state):
            raise unknown("ruling", word.text, self.choices(speaker))
        return slug(word.text)


def _setting(speaker: Speaker) -> Setting[Any] | None:
    return SETTINGS(speaker.state).get(speaker.so_far.get("ruling", ""))


class SettingChoice(Label, frozen=True):
    def choices(self, speaker: Speaker) -> Sequence[str]:
        return setting.choices if (setting := _setting(speaker)) else ()

    def takes_rest(self, speaker: Speaker) -> bool:
        return bool((setting := _setting(speaker)) and setting.tidy)

    def read(self, word: Word, speaker: Speaker) -> str:
        return word.text if self.takes_rest(speaker) else super().read(word, speaker)


@section.move
class MakeRuling(Move):
    """Settle a ruling, or change one of the numbers in the rules."""

    verb, rule, by, group = "ruling", "T-6", "gm", "Rulings"
    ruling: Annotated[str, SettingName("Ruling")]
    choice: Annotated[str, SettingChoice("Choice")]

    def apply(self, d: Draft) -> None:
        setting = SETTINGS(d)[self.ruling]
        value = setting.read(self.choice)
        if value != setting(d):
            RULING_CHANGES(d, self.ruling)
        house = {**d.setup.house, self.ruling: value}
        if value == d.rules.defaults[self.ruling]:
            del house[self.ruling]
        d.change(d.setup, house=dict(sorted(house.items())))
        SETUP_CHANGES(d)
        answer = (
            str(value).replace("-", " ").capitalize()
            if value in setting.choices and not setting.tidy
            else value
        )
        d.say(f"Ruling on {setting.rule}: {setting.question} {answer}.")


class SettingValue(Arg, frozen=True):
    setting: Setting[int] | Setting[str]

    def read(self, word: Word, speaker: Speaker) -> int | str:
        return self.setting.read(word.text)


class SettingPairs(Pairs, frozen=True):
    noun = "ruling"

    def keys(self, state: State) -> dict[str, Arg]:
        return {key: SettingValue(key, each) for key, each in SETTINGS(state).items()}

    def usage(self, field: str) -> str:
        return "key=value…"


@section.move
class HouseRules(Move):
    """Set several rulings and numbers in one move. Those not named stay as they are."""

    verb, rule, by, group = "house-rules", "T-6", "gm", "Rulings"
    values: Annotated[dict[str, int | str], SettingPairs("House rules")]

    def apply(self, d: Draft) -> None:
        new = {key: value for key, value in self.values.items() if d.settings[key] != value}
        for key in new:
            RULING_CHANGES(d, key)
        changed = [f"{key} is {value}" for key, value in new.items()]
        house = {**d.setup.house, **self.values}
        kept = {key: value for key, value in sorted(house.items()) if value != d.rules.defaults.get(key)}
        d.change(d.setup, house=kept)
        d.say(f"House rules: {listing(changed) or 'nothing changes'}.")
        SETUP_CHANGES(d)


@section.fact("ruling.RULING")
def _ruling(s: State, key: str) -> int | str | None:
    return s.settings.get(slug(key)) if slug(key) in SETTINGS(s) else None
