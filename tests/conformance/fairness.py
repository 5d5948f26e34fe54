"""T-12: a player's move takes no other seat's chance. Chances are read from the buttons that seats have."""

from derring.core.pending import waiting
from derring.core.state import GM
from derring.play.characters import named, plays
from derring.play.clock import FIGHT
from derring.play.rolls import Roll
from derring.play.spends import Spend
from derring.rules.phase_turns.attacking import Blow
from derring.rules.phase_turns.claims import Claims

REACTIONS = ("counter with", "defend", "abort", "soften")


def chances(host, mover):
    """The rolls that other seats could spend on, and their reactions, but for what they have let stand.

    Last come the attacks that went first in a moment which the mover had claimed too.
    """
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
            if issubclass(s.rules.verbs[offer.verb], Spend) and card.who == who.name and not passed:
                rolls.add((who.id, s.of(Roll, who.id).nth))
            elif offer.verb in REACTIONS and not passed:
                reactions.add((seat, who.name, offer.verb, card.who))
    claims = s.of(Claims, FIGHT)
    beaten = any(plays(s, mover, who) for who in (*claims.claimants, *claims.behind))
    first = {each.id for each in s.all(Blow) if beaten and each.who == claims.went and not each.cut_in(s)}
    return rolls, reactions, first


def check_fairness(host, mover, rolls, reactions, first):
    s = host.state
    for blow in s.all(Blow):
        assert blow.id not in first or not blow.cut_in(s), f"{blow.who} went first, and was overtaken"
    for who, nth in rolls:
        assert (s.of(Roll, who).nth, s.of(Roll, who).open) == (nth, True), f"{who}'s roll was closed"
    for seat, who, verb, against in reactions:
        still = [each for each in host.view(seat, ()).offers if (each.who, each.verb) == (who, verb)]
        actor = named(s, against).id
        going = [
            each for each in waiting(s) if each.who == actor and each.kind in ("strike", "attack", "blow")
        ]
        assert still or not going, f"{who} can no longer {verb}, and nothing has landed"
