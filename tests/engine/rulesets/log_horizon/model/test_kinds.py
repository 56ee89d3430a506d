import pytest

from app.rendering.renderer import glyph_names
from engine.rulesets.log_horizon.model import kinds


@pytest.mark.parametrize(
    ("name", "tags", "look"),
    [
        ("Goblin Wolf-Rider", ("Mob", "Humanoid", "Goblin"), ("goblin-head", "plant", "mob")),
        ("狼乗り", ("Humanoid", "ゴブリン"), ("goblin-head", "plant", "")),
        ("Pirate Captain", ("Boss", "Human"), ("hooded-figure", "", "boss")),
        ("Cave Rats", ("Beast",), ("rat", "wood", "")),
        ("洞窟の大蜘蛛", ("Raid", "自然", "Blight"), ("spider-face", "poison", "boss")),
        ("Ember", ("Spirit Being", "Flame"), ("fairy", "fire", "")),
        ("Bear Trap", ("Gimmick",), ("gears", "stone", "thing")),
    ],
)
def test_an_enemy_looks_as_its_name_and_tags_say(name, tags, look):
    assert (kinds.glyph_for(name, tags), kinds.tint_for(tags), kinds.grade_for(tags)) == look


def test_every_glyph_is_shipped():
    assert {*kinds._CREATURES, *(glyph for glyph, _ in kinds._KINDS.values())} <= glyph_names()
