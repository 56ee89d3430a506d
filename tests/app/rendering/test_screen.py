"""What is remembered of a page, and what is pushed of it."""

from random import Random

from app.rendering.regions import changed_fragments, draw
from app.rendering.renderer import renderer_for
from app.rendering.screen import Screen, page_of
from engine.core.memo import NoMemo
from engine.core.registry import find
from engine.simulation.fight import Fight
from engine.table import state as tables
from tests.engine.core.test_memo import with_memo

DEMO = find("log-horizon").demo()
RENDERER = renderer_for("", "en", "log_horizon")


def groups_for(room, table, seat):
    return page_of(Screen.at(room, table, room.seq, seat, "", RENDERER))[0]


def test_pages_are_the_same_with_every_cache_off(site):
    gm = site.create(DEMO)
    gm.join("Ana", "mio")
    room, random = site.hub.rooms[gm.table], Random(1)
    for _ in range(10):
        fight = Fight(room.table.ruleset, room.table.live_state, random)
        gm.do(**fight.random_command(random))
        stored = with_memo(NoMemo(), tables.load, room.journal.stored().records)
        assert stored.live_state == room.table.live_state
        for seat in room.table.seats:
            assert with_memo(room.memo, groups_for, room, room.table, seat) == with_memo(
                NoMemo(), groups_for, room, stored, seat
            )


def test_a_prop_that_changes_is_pushed_alone(site):
    props = {name: {"name": name.title(), "at": at} for name, at in (("keg", "A1"), ("crate", "B2"))}
    gm = site.create({"props": props})
    room = site.hub.rooms[gm.table]
    (seat,) = room.table.seats
    before = groups_for(room, room.table, seat)[0]
    assert "Crate" in draw(RENDERER, next(region for region in before if region.id == "map-props"))
    gm.do("place", prop="keg", at="C3")
    pushed = changed_fragments(RENDERER, before, groups_for(room, room.table, seat)[0])
    assert 'data-at="C3"' in pushed and "Crate" not in pushed
