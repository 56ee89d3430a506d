"""Two processes on one PostgreSQL database, with no sticky routing."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.kit.fights import SKIRMISH, finish, pause_on_cover, upload_picture
from tests.kit.forks import ForkedServer
from tests.kit.server import hear


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    """Started at the same moment on an empty database, so both try to migrate it."""
    url, folder = postgres.new_database(), tmp_path_factory.mktemp("pair")
    with ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda name: ForkedServer(folder / name, database_url=url), "ab"))
    yield servers
    for server in servers:
        server.stop()


@pytest.fixture
def seats(pair):
    """The GM at one process, and a player at the other."""
    gm = pair[0].create(SKIRMISH)
    return gm, gm.at(pair[1]).join("Ana", "monk")


def test_commands_presence_pings_and_uploads_cross_over(seats):
    gm, player = seats
    with gm.socket() as here, player.socket() as there:
        assert "GM, Ana" in hear(here, "2 at the table")
        assert "GM, Ana" in hear(there, "2 at the table")
        gm.do("place", unit="ogre", at="E5")
        hear(there, 'data-at="E5"')
        player.request("POST", "map/ping", json={"at": "C3"}).raise_for_status()
        hear(here, "ping")
    assert player.request("GET", upload_picture(gm)).status_code == 200


def test_a_seat_removed_at_one_process_is_shut_out_of_the_other(seats):
    gm, player = seats
    with player.socket() as live:
        gm.do("remove_seat", seat=player.view()["seat"]["id"])
        assert player.post(do="say", text="hello?").status_code == 401
        with pytest.raises(ConnectionClosed, match="4403"):
            hear(live, "never sent")


def test_a_table_deleted_at_one_process_is_gone_from_the_other(seats):
    gm, player = seats
    with player.socket() as live:
        gm.request("POST", "delete")
        with pytest.raises(ConnectionClosed, match="4403"):
            hear(live, "never sent")


def test_a_deletion_is_noticed_by_a_process_that_was_not_listening(pair, seats):
    _, player = seats
    with player.socket() as live, psycopg.connect(pair[0].settings["database_url"], autocommit=True) as database:
        database.execute("DELETE FROM game_tables WHERE id = %s", (player.table,))
        listeners = "pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
        database.execute(f"SELECT pg_terminate_backend(pid) FROM {listeners}")
        with pytest.raises(ConnectionClosed, match="4403"):
            hear(live, "never sent")


def test_no_command_is_lost_when_both_write_at_once(pair, seats):
    gm, _ = seats
    with ThreadPoolExecutor(8) as pool:
        seqs = list(pool.map(lambda n: gm.at(pair[n % 2]).do("give", unit="ogre", status="Fatigue: 1"), range(80)))
    assert len(set(seqs)) == 80
    for server in pair:
        assert "Fatigue: 80" in gm.at(server).view()["units"]["ogre"]["statuses"]


def test_one_command_id_sent_to_both_is_applied_once(pair, seats):
    gm, _ = seats
    with ThreadPoolExecutor() as pool:
        seqs = set(
            pool.map(lambda at: gm.at(at).do("give", unit="ogre", status="Fatigue: 1", command_id="x"), pair * 3)
        )
    assert len(seqs) == 1
    assert "Fatigue: 1" in gm.view()["units"]["ogre"]["statuses"]


@pytest.mark.parametrize("processes", [1, 2])
def test_two_people_answering_at_once_both_get_a_true_answer(pair, seats, processes):
    gm, player = seats[0], seats[1].at(pair[processes - 1])
    prompt = pause_on_cover(gm)["id"]
    with ThreadPoolExecutor() as pool:
        covered = pool.submit(player.post, do="answer", prompt=prompt, choose="cover")
        passed = pool.submit(gm.post, do="answer", prompt=prompt)
    assert {covered.result().status_code, passed.result().status_code} == {200, 422}
    assert (finish(gm)["monk"]["hp"] < 70) == (covered.result().status_code == 200)


def test_when_one_process_dies_its_players_carry_on_at_the_other(pair, seats):
    gm, player = seats
    prompt = pause_on_cover(gm.at(pair[1]))
    pair[1].kill()
    try:
        player = player.at(pair[0])
        with player.socket() as live:
            hear(live, prompt["id"])
            player.do("answer", prompt=prompt["id"], choose="cover")
        assert finish(gm)["monk"]["hp"] == 40
    finally:
        pair[1].start()


def test_play_resumes_after_postgresql_restarts(postgres, seats):
    gm, player = seats
    prompt = pause_on_cover(gm)
    with gm.socket() as live:
        postgres.stop()
        try:
            refused = player.post(do="answer", prompt=prompt["id"], choose="cover")
            assert gm.site.http.get("/healthz").status_code == 503
        finally:
            postgres.start()
        assert (refused.status_code, refused.json()["code"]) == (503, "database_away")
        player.do("answer", prompt=prompt["id"], choose="cover")
        player.do("say", text="we are back")
        hear(live, "we are back")
    assert finish(gm)["monk"]["hp"] == 40
