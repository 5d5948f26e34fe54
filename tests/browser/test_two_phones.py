"""Two players at once (T-12)."""

from playwright.sync_api import expect

AREA = (
    "npc Vex",
    "power Vex Quake effect=Damage rank=3 modifiers=Area",
    "Vex use Quake at Ash Bex",
    "resolve",
    "Ash clash [- - -]",
    "Bex clash [- - -]",
    "close",
)


def test_two_phones_answer_one_area(new_table):
    table = new_table("powers", "Ash", "Bex")
    table.play(*AREA)
    phones = [table.phone("Ash"), table.phone("Bex")]
    # Both tap the button that they saw before either tap had arrived.
    buttons = [phone.offer("Roll Damage against Toughness") for phone in phones]
    for button in buttons:
        expect(button).to_be_visible()
    moment = phones[0].page.evaluate("Date.now() + 500")
    for button in buttons:
        button.evaluate(
            """(node, moment) => setTimeout(
                () => (node.matches("button") ? node : node.querySelector(".go")).click(), moment - Date.now()
            )""",
            moment,
        )
    for phone in phones:
        expect(phone.log).to_contain_text("Ash rolls")
        expect(phone.log).to_contain_text("for Toughness")
        expect(phone.offer("Improve Roll")).to_be_visible()
    for who in ("Ash", "Bex"):
        assert (table.fact(f"{who}.roll.open"), table.fact(f"{who}.hp")) == ("yes", 6)
    phones[0].tap("Improve Roll")
    phones[1].tap("Let it stand")
    assert [table.fact(f"{who}.victory-points") for who in ("Ash", "Bex")] == [1, 2]
    assert phones[1].faults() == []
