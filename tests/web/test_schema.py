"""Requests that schemathesis makes up from the OpenAPI description never meet a fault."""

import os

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

BOUNDED = settings(
    max_examples=8 * int(os.environ.get("DERRING_SEEDS", "1")),
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


@pytest.mark.exhaustive
def test_no_request_gets_a_500(own, server):
    table = own.table("powers")
    schema = schemathesis.openapi.from_dict(own.http.get("/schema/openapi.json").json())
    join, statuses = table.headers(table.token("join")), set()

    def send(case):
        path, method = case.operation.path, case.operation.method.upper()
        if "{table_id}" in path:
            spare = own.table() if method == "DELETE" or path.endswith("/restore") else table
            case.path_parameters = {**(case.path_parameters or {}), "table_id": spare.id}
        at_table = "{table_id}/" in path and "Lobby" not in (case.operation.tags or ())
        headers = join if path.endswith("/join") else table.headers("gm") if at_table else own.key
        # The only address is this test's own server: no proxy, and no redirect.
        answer = case.call(base_url=server.url, headers=headers, session=session, allow_redirects=False)
        statuses.add(answer.status_code)
        assert answer.status_code < 500, (method, path, case.body, case.query, server.output)

    with requests.Session() as session:
        session.trust_env = False
        # Renewing links comes last, as it can end the join code.
        for operation in sorted((each.ok() for each in schema.get_all_operations()), key=_renews):
            cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])
            BOUNDED(given(cases)(send))()
    assert {200, 204, 400} <= statuses
    assert "Traceback" not in server.output
    assert table.view()["characters"]


def _renews(operation):
    return operation.path.endswith("/links")
