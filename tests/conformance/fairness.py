"""T-12: a player's move takes no other seat's chance. Chances are read from the buttons that seats have."""

from derring.core.assembly import MOVES
from derring.core.pending import waiting
from derring.core.state import GM
from derring.play.characters.character import Character, named
from derring.play.rolls.roll import Roll
from derring.play.rolls.spends import Spend

REACTIONS = ("counter with", "defend", "abort", "dive", "soften")


def chances(host, mover):
    """The rolls that other seats could spend on, and their reactions, but for what they have let stand."""
    s, rolls, reactions = host.state, set(), set()
    for seat in {GM, *host.seats()} - {mover}:
        view = host.view(seat, ())
        for offer in view.offers:
            if offer.place != "card" or offer.reasons or not (who := named(s, offer.who)):
                continue
            if (who.seat or GM) != seat or who.absent or who.hidden:
                continue
            card = view.waiting[offer.card]
            passed = any(each.kind == card.kind and who.id in each.passed for each in waiting(s))
            if issubclass(MOVES(s).verbs[offer.verb], Spend) and card.who == who.name and not passed:
                rolls.add((who.id, s.of(Roll, who.id).nth))
            elif offer.verb in REACTIONS and not passed:
                reactions.add((seat, who.name, offer.verb, card.who))
    return rolls, reactions


def check_fairness(host, mover, rolls, reactions):
    s = host.state
    for who, nth in rolls:
        assert (s.of(Roll, who).nth, s.of(Roll, who).open) == (nth, True), f"{who}'s roll was closed"
    for seat, who, verb, against in reactions:
        on_cards = [each for each in host.view(seat, ()).offers if each.place == "card"]
        still = [each for each in on_cards if (each.who, each.verb) == (who, verb)]
        # A player's card does not name a hidden attacker.
        actor = named(s, against)
        actors = [actor.id] if actor else [each.id for each in s.all(Character) if each.hidden]
        going = [
            each for each in waiting(s) if each.who in actors and each.kind in ("strike", "attack", "blow")
        ]
        assert still or not going, f"{who} can no longer {verb}, and nothing has landed"
