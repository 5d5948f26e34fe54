"""The pages draw any view, including meters and throws that no game here needs."""

import json
from contextlib import suppress

import msgspec
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from browser.driving import LAPTOP, PHONE
from derring.core.panels import Card, Die, Meter, Score, Tag, Term
from derring.errors import Unreadable
from derring.table.views.forms import Filled, line_of
from derring.table.views.view import Blank, Chances, CharacterView, LogLine, OfferView, Throw, View, Waiting
from derring.web.rendering.screens import panels
from derring.web.rendering.templates import amount, pips
from derring.web.routes.forms import Form

THREE_D6 = Throw("Attack", "d6", 3, tuple("123456"), by_total=True)
PULL = Throw("Pull", "cube", 1, ("yellow", "green", "blue", "red"), by_total=False)
PHASES = Meter("Phases", 2.5, "pips", 5, (("left", 2.5), ("held", 1), ("owed", 0.5)))
BAG = Meter("Bag", 7, "cubes", parts=(("yellow", 3), ("green", 2), ("blue", 0), ("red", 2)))
DICE = (("d20", "17"), ("d10", "9"), ("d6", "5"), ("d3", "2"), ("dF", "+"), ("dF", "-"), ("cube", "red"))
DICE += (("d4", "3"), ("d8", "8"), ("d12", "11"), ("d100", "100"))
SHOUT = (
    Blank("verb", "", "fixed", "Ash shout"),
    Blank("words", "Words", "text", required=True),
    Blank("modifier", "Modifier", "number", value="0", low=-1, high=2),
    Blank("at", "At", "many", "at ", choices=("Bex", "Old Tom")),
    Blank("pull", "Pull too", "flag", "pull", throws=(PULL,)),
)


def gallery(role):
    meters = (PHASES, Meter("STUN", 7, "bar", 30), Meter("Points", 2, "chips"), Meter("Dice", 12, "dice"))
    score = Score(14, tuple(Die(*die) for die in DICE), (Term("modifier", -2),), "against 12", "success")
    ladder = Chances("", ladder=tuple((total, "50%") for total in range(15, 25)))
    return View(
        game="any",
        title="Any game",
        role=role,
        session=1,
        round=1,
        turn="Ash",
        clock="Round 1",
        characters=(
            CharacterView("Ash", True, True, True, True, meters=meters, tags=(Tag("strain 2", "owed"),)),
        ),
        meters=(BAG,),
        waiting=(Waiting("roll", "Ash", Card("Ash’s roll", waits_on=("Bex",), score=score)),),
        last_throw=None,
        offers=(
            OfferView("Strike", "strike", "Ash strike", "Ash", "main", throws=(THREE_D6, PULL)),
            OfferView("Shout", "shout", "", "Ash", "main", ask=True, blanks=SHOUT),
            OfferView("Push", "push", "Ash push", "Ash", "card", 0, price=("½ move", "½ Dodge"), odds=ladder),
        ),
        undo=None,
        redo=None,
        log=(LogLine("Ash rolls."),),
    )


@pytest.fixture
def drawn(server, device):
    """A screen whose socket is a stand-in, and the lines that it sends."""

    def make(role="player", kind=PHONE, **options):
        screen, sent = device(kind, **options), []

        def hear(socket, message):
            if "token" in message:
                socket.send(json.dumps({"type": "panels", "role": role, "panels": panels(gallery(role))}))
            elif message["type"] == "move":
                sent.append(message["line"])
                socket.send(json.dumps({"type": "answer", "id": message["id"], "status": 200}))
            else:
                socket.send('{"type": "pong"}')

        def fill_in(route):
            form = msgspec.json.decode(route.request.post_data, type=Form)
            added = [
                each for blank in form.offer.blanks if form.values.get(blank.name) for each in blank.throws
            ]
            offer = replace(form.offer, throws=(*form.offer.throws, *added))
            with suppress(Unreadable):
                offer = replace(offer, line=line_of(form.offer, form.values, form.throws))
            route.fulfill(body=msgspec.json.encode(Filled(offer)), content_type="application/json")

        screen.page.route("**/form", fill_in)
        screen.page.route_web_socket(
            "**/live", lambda ws: ws.on_message(lambda text: hear(ws, json.loads(text)))
        )
        return screen.open(f"{server.url}/t/any#token").seated(), sent

    return make


def test_halves_are_written_and_drawn():
    assert [amount(n) for n in (0, 0.5, 2.5, -1.5, 3.0, 1_000_000)] == ["0", "½", "2½", "−1½", "3", "1000000"]
    left, held = ("left", "left"), [("left", "held"), ("held", "owed")]
    assert pips(PHASES) == [left, left, *held, ("empty", "empty")]


@pytest.mark.parametrize(("role", "kind", "theme"), [("player", PHONE, "light"), ("gm", LAPTOP, "dark")])
def test_every_meter_and_die_is_drawn_and_named(drawn, role, kind, theme):
    screen, _ = drawn(role, kind, color_scheme=theme)
    for shape, face in DICE:
        expect(screen.waiting.get_by_role("img", name=f"{shape}: {face}")).to_be_visible()
    expect(screen.character("Ash")).to_contain_text("2½ left, 1 held, ½ owed")
    expect(screen.character("Ash")).to_contain_text("STUN 7 / 30")
    expect(screen.page.locator("#pools")).to_contain_text("3 yellow 2 green 0 blue 2 red")
    expect(screen.offer("Push")).to_contain_text("½ move + ½ Dodge")
    assert screen.faults() == []


def test_the_keypad_takes_each_throw_by_faces_by_total_or_not_at_all(drawn):
    screen, sent = drawn()
    screen.options("Strike")
    screen.keypad(4, 4, 2, "green")
    screen.options("Strike")
    screen.fill("Or the total", 11)
    screen.press("Use total")
    screen.press("Roll the rest for me")
    screen.options("Strike")
    screen.press("Let the table roll this one")
    screen.keypad("red")
    assert sent == ["Ash strike [4 4 2] [green]", "Ash strike [=11] []", "Ash strike [] [red]"]


def test_the_large_button_keeps_the_throws_that_have_been_given(drawn):
    screen, sent = drawn()
    screen.options("Strike")
    screen.keypad(4, 4, 2)
    screen.submit()
    screen.options("Strike")
    screen.keypad(4, 4, 2)
    screen.press("Take back")
    screen.press("Roll for me")
    assert sent == ["Ash strike [4 4 2] []", "Ash strike"]


def test_a_form_spells_its_line_and_remembers_its_modifier(drawn):
    screen, sent = drawn()
    screen.tap("Shout")
    screen.submit()
    assert sent == []
    screen.fill("Words", 'Say "when"')
    for _ in range(3):
        screen.form.get_by_label("Modifier up").click()
    screen.press("Old Tom")
    screen.press("Bex")
    screen.form.get_by_label("Pull too").check()
    screen.settle()
    screen.keypad("red")
    assert sent == ['Ash shout "Say ""when""" 2 at "Old Tom" "Bex" pull [red]']
    screen.tap("Shout")
    expect(screen.form.get_by_label("Modifier", exact=True)).to_have_value("2")


def test_a_move_lost_in_a_silent_socket_is_sent_again_under_its_id(server, device):
    screen, moves = device(PHONE), []

    def hear(socket, text):
        message = json.loads(text)
        if "token" in message:
            socket.send(json.dumps({"type": "panels", "role": "player", "panels": panels(gallery("player"))}))
        elif message["type"] == "move":
            moves.append((socket, message))
            if len(moves) == 2:
                socket.send(json.dumps({"type": "answer", "id": message["id"], "status": 200}))

    screen.page.route_web_socket("**/live", lambda socket: socket.on_message(lambda text: hear(socket, text)))
    screen.open(f"{server.url}/t/any#token").tap("Strike")
    expect(screen.page.locator("body[data-sending]")).to_have_count(0)
    (dead, lost), (fresh, again) = moves
    assert dead is not fresh
    assert again == lost
