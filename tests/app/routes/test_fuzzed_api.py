"""Whatever the API is sent, it answers with no server error."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error

from engine.core.registry import every
from tests.kit.fights import SKIRMISH
from tests.kit.server import HOST_KEY, bearer

QUIET = settings(max_examples=40, suppress_health_check=list(HealthCheck))
PATHS = ["/api/tables", *(f"/api/tables/{{table_id}}{rest}" for rest in ("", "/seats", "/commands", "/dialog"))]


@pytest.mark.parametrize("path", PATHS)
def test_schemathesis_finds_no_server_error(server, path):
    schema = schemathesis.openapi.from_dict(server.http.get("/openapi.json").json())
    (operation,) = schema[path].values()
    gm = server.create(SKIRMISH)
    secret = {PATHS[0]: HOST_KEY, PATHS[2]: gm.invite}.get(path, gm.token)

    @QUIET
    @given(
        st.one_of([operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]), st.booleans()
    )
    def check(case, real_table):
        if case.path_parameters and real_table:
            case.path_parameters["table_id"] = gm.table
        case.call_and_validate(base_url=server.url, headers=bearer(secret), checks=[not_a_server_error])

    check()


def test_the_schema_lists_the_paths_that_are_fuzzed(server):
    assert set(server.http.get("/openapi.json").json()["paths"]) == {*PATHS, "/healthz"}


def test_every_demo_opens_for_the_gm_and_a_player(server):
    for ruleset in every():
        gm = server.create({"ruleset": ruleset.id} | ruleset.demo())
        for seat in (gm, gm.join("Ana")):
            assert seat.request("GET", "").status_code == 200
