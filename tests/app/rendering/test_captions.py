import pytest

from app.rendering.map.captions import captions
from app.rendering.renderer import renderer_for
from engine.core.looks import Look


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("Goblin Archer", "Goblin Archer B", "Goblin Shaman"), ["Archer", "ArcherB", "Shaman"]),
        (("Fire Giant", "Ice Giant", "Giant"), ["Fire", "Ice", "Giant"]),
        (("緑小鬼の弓兵", "骸骨の弓兵", "緑小鬼の頭目", "けものの王"), ["弓兵", "骸骨", "頭目", "けものの王"]),
        (("Rat", "Rat", "(?)"), ["Rat1", "Rat2", "(?)"]),
    ],
)
def test_a_caption_is_the_word_that_tells_a_token_from_the_others(names, expected):
    faces = tuple(Look().face(str(number), name, "enemy") for number, name in enumerate(names))
    made = captions(faces, renderer_for("", "en"))
    assert [word + mark for word, mark in made] == expected
