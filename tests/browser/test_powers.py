import re

from playwright.sync_api import expect


class Builder:
    def __init__(self, screen, who, power=""):
        self.screen = screen
        screen.open_sheet(who)
        screen.press(f"Open {power} in the builder" if power else "Build a power")
        self.dialog = screen.page.locator("#builder-dialog")
        self.total = self.dialog.get_by_role("status")
        self.bill = self.dialog.get_by_role("region", name="The price")
        expect(self.total).to_contain_text("point")

    def field(self, label):
        """Of the last effect, where several have it."""
        pattern = re.compile(f"^{re.escape(label)}")
        return self.dialog.get_by_label(pattern).and_(self.dialog.locator("input, select")).last

    def set(self, **values):
        for label, value in values.items():
            field = self.field(label.replace("_", " "))
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(str(value))

    def modify(self, name):
        self.dialog.get_by_text("Extras and flaws").last.click()
        self.field("Find a modifier").fill(name)
        self.field("Find a modifier").press("Enter")

    def costs(self, points):
        expect(self.total.locator("b")).to_have_text(f"{points} points")

    def save(self, button="Save"):
        self.screen.press(button, self.dialog)
        expect(self.dialog).to_be_hidden()


def test_a_power_is_built_readied_and_countered_with(new_table):
    table = new_table("powers", "Tide")
    table.play("npc Cinder", "power Cinder Blast rank=8 range=ranged descriptors=fire")
    gm, tide = table.gm(), table.phone("Tide")
    build = Builder(gm, "Tide")
    build.set(Name="Wave", Descriptors="water", Rank=9, Range="ranged")
    build.costs(18)
    build.modify("Accurate")
    gm.press("Accurate, times up")
    build.costs(20)
    expect(build.bill).to_contain_text("Accurate")
    expect(build.total).to_contain_text("20 of 150 points")
    assert gm.faults() == []
    build.save()
    assert table.fact("Tide.Wave.cost") == 20

    table.play("fight Tide Cinder")
    tide.tap("Ready Wave")
    expect(gm.character("Tide")).to_contain_text("Wave readied")
    gm.tap("Next")
    gm.tap("Use Blast at Tide")
    gm.submit()
    expect(tide.offer("Counter with Wave")).to_contain_text("%")
    assert tide.faults() == []
    tide.options("Counter with Wave")
    tide.keypad("+", "0", "0", "0", "0", "0")
    gm.tap("Close both")
    expect(tide.log).to_contain_text("Tide cancels Cinder's Blast")


def test_an_illegal_build_says_why_and_the_gm_can_allow_it(new_table):
    table = new_table("powers", "Tide")
    build = Builder(table.gm(), "Tide")
    build.set(Name='<b>"Jab"', Rank=4, Action="free")
    expect(build.bill).to_contain_text("PW-4")
    build.save("Allow it")
    assert table.fact('Tide."<b>""Jab""".action') == "free"


def test_a_power_opens_again_as_it_was_built(new_table):
    table = new_table("powers", "Tide")
    table.play(
        "power Tide Wave rank=10 range=perception",
        'power Tide Riptide rank=3 range=ranged modifiers="Area 2, Linked" alternate-of=Wave',
        "power Tide Riptide add effect=Affliction rank=2 range=ranged modifiers=Linked defense=will "
        "conditions=hindered,prone",
    )
    cost = table.fact("Tide.Riptide.cost")
    build = Builder(table.gm(), "Tide", "Riptide")
    build.costs(cost)
    expect(build.field("Resisted by")).to_have_value("will")
    expect(build.field("An alternate of")).to_have_value("Wave")
    build.save()
    assert table.fact("Tide.Riptide.cost") == cost


def test_saving_renames_a_running_power_of_two_effects_in_one_move(new_table):
    table = new_table("powers", "Tide")
    table.play("power Tide Field effect=Protection rank=8 duration=sustained", "Tide use Field", "resolve")
    gm = table.gm()
    build = Builder(gm, "Tide", "Field")
    build.set(Name="Shell")
    gm.press("Add an effect")
    build.set(Effect="Flight", Rank=3)
    build.costs(14)
    build.save()
    assert (table.fact("Tide.toughness"), table.fact("Tide.points")) == (8, 14)
    table.play("undo")
    assert (table.fact("Tide.Field.active"), table.fact("Tide.points")) == ("yes", 8)


def test_a_name_in_use_is_replaced_only_when_the_gm_allows_it(new_table):
    table = new_table("powers", "Tide")
    table.play("power Tide Wave rank=8")
    build = Builder(table.gm(), "Tide")
    build.set(Name="wave", Rank=2)
    expect(build.total).to_contain_text("Tide has a power called Wave already")
    build.save("Allow it")
    assert table.fact("Tide.Wave.rank") == 2


def test_a_player_prices_an_idea_on_a_phone(new_table):
    table = new_table("powers", "Tide")
    table.play("ruling players-edit never")
    tide = table.phone("Tide")
    build = Builder(tide, "Tide")
    build.set(Effect="Flight", Rank=3)
    build.costs(6)
    tide.press("Add an effect")
    build.set(Rank=4)
    build.modify("Area")
    build.costs(14)
    build.dialog.get_by_text("Extras and flaws").last.click()
    expect(build.dialog.get_by_role("button", name="Save")).to_be_hidden()
    assert tide.faults() == []


def test_a_game_without_prices_has_no_builder(new_table):
    gm = new_table("hero-dice", "Ash").gm()
    gm.open_sheet("Ash")
    expect(gm.page.get_by_role("button", name="Build a power")).to_have_count(0)


def test_a_fight_is_played_to_its_end_by_taps(new_table):
    table = new_table("powers")
    gm, tide, lux = table.gm(), table.phone("Tide"), table.phone("Lux")
    expect(gm.character("Cinder")).to_contain_text("Smoke 4 of 7 on, sustained")

    tide.options("Counter with Wave")
    tide.keypad(*"0--+++")
    expect(tide.waiting).to_contain_text("11 − 6: Blast would drop to rank 5")
    gm.tap("Close both")
    gm.options("Roll to hit")
    gm.keypad(*"++0--0")
    lux.options("Roll Damage against Toughness")
    lux.keypad(*"0000+0")
    assert gm.faults() == lux.faults() == []
    gm.tap("Close both")
    expect(lux.character("Lux")).to_contain_text("5 / 6")
    gm.tap("Next")
    gm.tap("Next")

    lux.tap("Use Glow")
    lux.submit()
    gm.tap("Resolve Glow")
    gm.tap("Next")
    tide.tap("Use Deluge at Cinder")
    tide.choose("Thugs")
    tide.submit()
    gm.options("Roll Damage for the whole mob")
    gm.keypad(*"+++", *"-" * 24)
    gm.tap("Close")
    expect(gm.character("Thugs")).to_have_class(re.compile("out"))
    gm.tap("Next")

    gm.tap("Recreate Smoke")
    gm.tap("Resolve Smoke")
    expect(gm.character("Cinder")).to_contain_text("Smoke 7 on")
    gm.tap("Next")
    lux.tap("Concentrate on Glow")
    gm.tap("Next")
    expect(lux.character("Lux")).to_contain_text("Glow 4 on, concentration")

    tide.tap("Stop Bubble")
    tide.tap("Use Wave at Cinder")
    tide.submit()
    gm.options("Roll to hit")
    gm.keypad(*"+++000")
    gm.options("Roll Damage against Toughness")
    gm.keypad(*"++0--0")
    gm.tap("Close both")
    expect(gm.character("Cinder")).to_have_class(re.compile("out"))
    gm.tap("End fight")
    expect(tide.page.locator("#now")).to_contain_text("Free play")
    assert gm.faults() == tide.faults() == []


def test_the_gm_rules_in_one_tap_that_two_descriptors_oppose(new_table):
    table = new_table("powers", "Lux")
    table.play("npc Imp", "power Imp Hex rank=5 descriptors=curse", "power Lux Ray rank=5 descriptors=light")
    table.play("fight Lux Imp", "Lux ready Ray", "next", "Imp use Hex at Lux")
    gm, lux = table.gm(), table.phone("Lux")
    expect(lux.offer("Counter with Ray")).to_contain_text("CN-1")
    gm.tap("light and curse oppose")
    expect(lux.offer("Counter with Ray")).to_contain_text("to cancel")


def test_a_forms_price_and_odds_follow_extra_effort(new_table):
    table = new_table("powers", "Ash")
    table.play("inflict Ash dazed rank=4")
    gm = table.gm()
    gm.open_sheet("Ash")
    gm.find("shake")
    gm.options("Shake off dazed", gm.sheet)
    price, effort = gm.form.locator(".actions .price"), gm.form.get_by_role("checkbox")
    expect(price).to_have_text("0% to succeed")
    gm.click(effort)
    expect(effort).to_be_checked()
    expect(price).to_have_text("fatigued next round · 4% to succeed")
    gm.click(effort)
    expect(price).to_have_text("0% to succeed")


def test_conditions_and_senses_are_picked_from_lists_and_reopen_as_saved(new_table):
    table = new_table("powers", "Tide")
    tide = table.phone("Tide")
    build = Builder(tide, "Tide")
    build.set(Name="Web", Effect="Affliction", Rank=4)
    build.set(Degree_1="hindered", Degree_2="immobile")
    build.modify("Extra Condition")
    build.modify("Limited Degree")
    build.field("Degree 1, and").select_option("vulnerable")
    expect(build.field("Degree 3")).to_have_count(0)
    build.costs(4)
    assert tide.faults() == []
    build.save()
    build = Builder(tide, "Tide", "Web")
    picks = build.dialog.get_by_label(re.compile("^Degree"))
    assert [each.input_value() for each in picks.all()] == ["hindered", "vulnerable", "immobile", ""]
    build.set(Effect="Illusion")
    for sense in ("visual", "hearing"):
        build.set(Add_one=sense)
    expect(build.field("Senses that it fools")).to_have_value("visual, hearing")


def test_the_words_of_a_limit_are_asked_for_once_it_is_limited(new_table):
    table = new_table("powers", "Tide")
    tide = table.phone("Tide")
    build = Builder(tide, "Tide")
    build.set(Name="Chill", Effect="Affliction", Rank=4, Degree_1="hindered")
    expect(build.field("What limits it")).to_be_hidden()
    expect(build.field("From Variable")).to_be_hidden()
    build.modify("Limited")
    build.set(What_limits_it="only the wet")
    build.costs(2)
    assert tide.faults() == []


def test_a_3rd_edition_suit_and_a_dynamic_array_are_built(new_table):
    table = new_table("supers-3e", "Ash")
    gm = table.gm()
    suit = Builder(gm, "Ash")
    suit.set(Name="Suit", Effect="Protection", Rank=11)
    suit.modify("Impervious")
    suit.costs(22)
    suit.set(Only_on_some_ranks="Impervious 9")
    suit.modify("Removable")
    suit.costs(16)
    gm.press("Add an effect", suit.dialog)
    suit.set(Effect="Flight", Rank=12)
    gm.press("Add an effect", suit.dialog)
    suit.set(Effect="Snare", Rank=8)
    suit.modify("Alternate Effect")
    suit.costs(36)
    assert gm.faults() == []
    suit.save()
    assert table.fact("Ash.Suit.cost") == 36

    table.play("power Ash Bolt effect=Blast rank=10 modifiers=Dynamic")
    gm.page.reload()
    field = Builder(gm, "Ash")
    field.set(Name="Field", Effect="Force Field", Rank=10, An_alternate_of="Bolt")
    field.modify("Dynamic")
    field.costs(2)
    field.save()
    assert table.fact("Ash.Field.cost") == 2
