"""The live socket."""

import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from app.access import limits
from tests.kit.fights import SKIRMISH
from tests.kit.server import bearer, hear


@pytest.fixture
def gm(server):
    return server.create(SKIRMISH)


def test_the_whole_table_comes_first_and_then_only_what_changed(gm):
    with gm.socket() as live:
        first = live.recv()
        assert all(
            hook in first
            for hook in ('id="initiative"', 'id="hate"', 'id="actions"', 'id="prompt"', 'data-unit="ogre"')
        )
        gm.do("place", unit="lurker", at="H8")
        change = hear(live, 'data-at="H8"')
        assert 'data-unit="ogre"' not in change
        assert 'id="hate"' not in change


def test_a_hidden_enemy_is_not_pushed_to_a_player(gm):
    with gm.join("Ana", "knight").socket() as live:
        gm.do("place", unit="lurker", at="H8")
        gm.do("set", unit="ogre", hp=7919)
        gm.do("say", text="over")
        heard = hear(live, ">over<")
    assert not [secret for secret in ("lurker", "Lurker", "8317", "7919") if secret in heard]


def test_everyone_is_told_who_is_connected(gm):
    with gm.socket() as live:
        hear(live, "1 at the table")
        with gm.join("Ana").socket():
            assert "GM, Ana" in hear(live, "2 at the table")
        hear(live, "1 at the table")


def test_a_removed_seats_socket_closes_and_its_secret_stops_working(gm):
    player = gm.join("Ana", "knight")
    with player.socket() as live:
        gm.do("remove_seat", seat=player.view()["seat"]["id"])
        with pytest.raises(ConnectionClosed) as closed:
            hear(live, "never sent")
    assert closed.value.rcvd.code == 4403
    assert player.post(do="say", text="hello?").status_code == 401


def test_a_socket_needs_a_seat_and_a_cookie_needs_our_origin(server, gm):
    cookie = {"Cookie": f"entaku_seat={gm.token}"}
    elsewhere = bearer(server.create(SKIRMISH).token)
    for headers in ({}, bearer(gm.invite), elsewhere, cookie, cookie | {"Origin": "http://elsewhere.example"}):
        with pytest.raises(InvalidStatus, match="403"), gm.socket(additional_headers=headers):
            pass
    with gm.socket(additional_headers=cookie | {"Origin": server.url}) as live:
        assert 'id="actions"' in live.recv()


def test_a_seat_has_a_most_number_of_sockets(gm):
    with ExitStack() as sockets:
        for _ in range(limits.SOCKETS_PER_SEAT):
            sockets.enter_context(gm.socket()).recv()
        with gm.socket() as extra, pytest.raises(ConnectionClosed, match="4429"):
            extra.recv()


def test_a_long_message_closes_the_socket(gm):
    with gm.socket() as live:
        live.send("x" * (limits.SOCKET_MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed, match="1009"):
            hear(live, "never sent")


def test_a_client_that_stops_reading_delays_nobody(server, gm):
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        stalled.connect(("127.0.0.1", server.port))
        with gm.join("Asleep").socket(sock=stalled, max_queue=1, close_timeout=0.1), gm.socket() as live:
            # Escaped, each line is about 20 KB: together more than the kernel's largest send buffer.
            for number in range(350):
                gm.do("say", text=f"line {number} " + "&" * 3900)
                assert hear(live, f"line {number} ")
