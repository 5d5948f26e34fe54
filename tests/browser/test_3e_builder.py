"""A 3rd-edition device and its Dynamic alternate are built on a phone, and open again as they were."""

from playwright.sync_api import expect

from browser.driving import PHONE
from browser.test_powers import Builder


def test_a_dynamic_alternate_is_added_to_a_device_and_changed(new_table):
    table = new_table("supers-3e", "Ash")
    table.play('power Ash Gun effect=Blast rank=13 modifiers="Easily Removable"')
    gm = table.gm(PHONE)
    build = Builder(gm, "Ash")
    build.set(Name="Glare", Effect="Dazzle", Rank=12, An_alternate_of="Gun", Only_these_senses="hearing")
    build.modify("Dynamic")
    build.costs(2)
    assert gm.faults() == []
    build.save()
    assert table.fact("Ash.Gun.cost") == 14

    build = Builder(gm, "Ash", "Glare")
    expect(build.field("Only these senses")).to_have_value("hearing")
    build.set(Rank=14)
    expect(build.total).to_contain_text("more than its primary")
    build.set(Rank=13)
    build.save()
    assert (table.fact("Ash.Glare.rank"), table.fact("Ash.points")) == (13, 16)
