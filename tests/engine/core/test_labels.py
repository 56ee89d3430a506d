from engine.core.labels import with_labels
from engine.core.reading import invalid
from engine.core.words import plain, series

LABELS = {"rank": "Rank", "effects": "Effects"}


def test_each_path_becomes_its_fields_label():
    places = ("units.rank.effects[2].damage", "rank", "units.rat.build")
    reason = series(*(invalid(place, "wrong").reason for place in places), separator="; ")
    assert plain(with_labels(reason, LABELS)) == "Effects: wrong; Rank: wrong; One of the values: wrong"


def test_a_place_that_is_no_path_stays():
    assert plain(with_labels(invalid("Rank", "wrong").reason, {})) == "Rank: wrong"
