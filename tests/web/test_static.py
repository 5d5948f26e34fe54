"""Every style and script that a page names is served."""

import re


def test_every_file_that_the_pages_name_is_there(table):
    get, seen = table.lobby.http.get, set()
    wanted = {
        path for page in ("/", f"/t/{table.id}") for path in re.findall(r'"(/static/[^"]+)"', get(page).text)
    }
    while wanted:
        seen.add(path := wanted.pop())
        answer = get(path)
        assert answer.status_code == 200, path
        wanted |= {f"/static/js/{each}" for each in re.findall(r'from "\./([^"]+)"', answer.text)} - seen
    assert len(seen) > 25
