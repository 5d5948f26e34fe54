"""A view's characters, which are kept from one view to the next."""

from derring.table.host import Host


def test_a_new_order_is_shown_though_no_row_has_changed():
    host = Host.new("supers", ["Ash", "Bo", "Cy"], lines=["fight Ash Bo Cy"])
    before = host.view(focus=()).characters
    host.play("place Bo")
    assert host.view(focus=()).characters == (before[0], before[2], before[1])
