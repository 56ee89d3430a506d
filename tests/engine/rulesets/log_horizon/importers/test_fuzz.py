"""Whatever comes in, the answer is a file that can be played or a Refusal."""

import copy
import re
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import Refusal
from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.readers import columns
from engine.rulesets.log_horizon.importers.skills import compile_skill
from engine.table.script import play
from tests.engine.rulesets.log_horizon.importers import samples
from tests.kit.checks import play_fight

RECORDS = [getattr(samples, name) for name in dir(samples) if name.isupper() and name != "CHECKS"]
ODD = st.sampled_from(["", "－", "2D", "²", "９" * 30, "x" * 5000, "<![", "範囲", "-3", "0", "Refer", "〔", "a/b"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text() | ODD,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "value", "x"]), inner),
    max_leaves=4,
)
PHRASES = re.split(
    r"\|",
    "対象に|対象の|対象は|あなたは|あなたの|［【魔力】＋２Ｄ］の魔法ダメージ|５点の直接ダメージ|と|、|。|［放心］|［追撃］|"
    "［障壁：ＳＲ×３］|を与える。|を得る。|【魔力】に＋３する。|ダメージに＋７する。|【ヘイト】を－２してもよい。|"
    "２Ｓｑまで［即時移動］してもよい。|移動距離は＋１Ｓｑされる。|〔因果力１〕|〔ＣＲ１１〕|〔対象:モブ〕|〔確定効果〕|"
    "＋３ではなく＋６になる。|この効果はＣＳとして扱う。|ラウンド終了時まで|［火炎］ダメージを受けた時、|その後|"
    "その強度は【ＳＴＲ】に等しい。|再利用可能。|「対象:単体／射程:2Sq」の二次対象に|【ＨＰ】を５点回復する。|［|（",
)
ENGLISH = re.split(
    r"\|",
    "Deal [2D + (Magic Power)] magic damage| to a target|. |, and |The target |You |takes [Dazed]|gain |[Barrier: 4]|"
    "a + 2 bonus to [Hit Checks]|\n(Fate 1): |\n(CR 11): |Increase the damage by + 4|The bonus becomes + 6|[|"
    "Treat this effect as a Combat Status|recover [SR x 2] [HP]| during each Cleanup Process|"
    "During this Main Process, ",
)


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def accepted_or_refused(data):
    try:
        document = samples.converted(data)
    except Refusal:
        return
    play(document, Random(0))


@given(st.sampled_from(RECORDS), st.lists(st.tuples(st.integers(0, 500), VALUES), min_size=1, max_size=3))
def test_records_with_any_values(record, damage):
    record = copy.deepcopy(record)
    for index, value in damage:
        found = list(places(record))
        holder, key = found[index % len(found)]
        holder[key] = copy.deepcopy(value)
    accepted_or_refused(record)


@given(st.sampled_from(sorted(columns.COLUMNS)), st.integers(0, 700), st.integers(0, 9), st.text(max_size=6) | ODD)
def test_sheets_with_any_damage(kind, start, length, text):
    sheet = columns.template(kind, "en")
    accepted_or_refused(sheet[:start] + text + sheet[start + length :])


@given(st.sampled_from([b"", b"PK\x03\x04", b"[", b"cb({", b"Name,HP\n"]), st.binary(max_size=40))
def test_any_bytes(opening, rest):
    accepted_or_refused(opening + rest)


@given(
    st.sampled_from([PHRASES, ENGLISH]).flatmap(lambda phrases: st.lists(st.sampled_from(phrases), max_size=9)),
    st.sampled_from(sorted(terms.TIMINGS)),
    st.sampled_from(["", "自身", "単体", "広範囲1(選択)"]),
)
def test_any_run_of_phrases_compiles(phrases, timing, target):
    text = "".join(phrases)
    skill = compile_skill("it", {"timing": timing, "target": target}, text).skill
    assert skill["text"] == text.strip()
    assert skill["automation"] != "full" or "（" not in text


def test_the_bot_fights_an_imported_enemy_with_an_imported_character():
    document = samples.converted([samples.CHARACTER, samples.ENEMY])
    document["units"] = {name: unit | {"at": "B2"} for name, unit in document["units"].items()}
    play_fight(document, seed=1)
