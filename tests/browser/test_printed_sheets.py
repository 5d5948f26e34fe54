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


@pytest.mark.parametrize("game", ["phase-turns", "supers"])
def test_no_word_is_broken_across_lines(new_table, device, server, game):
    table = new_table(game)
    page = device().open(f"{server.url}/t/{table.id}/print?who=#{table.gm_token}").page
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    assert page.evaluate(BROKEN_WORDS) == []
