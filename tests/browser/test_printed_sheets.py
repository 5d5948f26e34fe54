import re

import pytest
from playwright.sync_api import expect

BROKEN_WORDS = """() =>
Array.from(document.querySelectorAll(".entries :is(dt, dd)")).flatMap(({ firstChild: text }) =>
  Array.from(text.data.matchAll(/\\w+/g)).filter((word) => {
    const range = new Range();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map(([word]) => word))"""


@pytest.mark.parametrize("game", ["phase-turns", "supers", "supers-3e"])
def test_no_word_is_broken_across_lines(new_table, device, server, game):
    table = new_table(game)
    page = device().open(f"{server.url}/t/{table.id}/print?who=#{table.gm_token}").page
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    assert page.evaluate(BROKEN_WORDS) == []


def test_each_full_hero_prints_on_one_letter_page(new_table, device, server):
    table = new_table("supers-3e")
    page = device().open(f"{server.url}/t/{table.id}/print?who=#{table.gm_token}").page
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == len(table.seats)
