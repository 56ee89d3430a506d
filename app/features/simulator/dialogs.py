"""The dialog of a try, and its replays. Asking for either starts no try, since an open dialog is asked for again."""

from typing import Annotated, Any, Literal

from pydantic import Field

from app.access import limits
from app.access.visits import AppDialog, Visit
from app.features.chat.dialogs import EARLIER_STEPS, replay_sheet
from app.features.simulator import charts
from app.features.simulator.simulator import simulator_of
from app.features.simulator.tries import Try
from app.rendering.map.layers import still
from app.storage.journal import Logged
from engine.core.autopilot import Play
from engine.core.errors import Refusal
from engine.core.matchups import Lineup, Matchups, Who, rebalanced
from engine.core.reading import Count, Document, Json, Number, invalid, one_of, read
from engine.core.words import Phrase, Wording, say
from engine.simulation.matchups import matchups_of
from engine.simulation.suggestions import DIFFICULTIES, Estimate, difficulty_of
from engine.ui.cards import Sheet

FIGHTS = (100, 400, 1_000, limits.TRIAL_FIGHTS)
_USUAL_FIGHTS, _USUAL_HEROES = 400, 4
# Which share of the fights went better.
_EXAMPLES = {"typical": 0.5, "bad": 0.95}

PlayField = Annotated[Play, one_of("skilled", "simple")]


class Choices(Document):
    """The dialog's forms. What is left out is as in the scene's latest try."""

    who: Annotated[Who, one_of("party", "rested", "ready")] | None = None
    rank: Annotated[Number, Field(ge=1)] | None = None
    heroes: Annotated[Number, Field(ge=1)] | None = None
    fights: Annotated[Number, Field(ge=1, le=limits.TRIAL_FIGHTS)] | None = None
    difficulty: Annotated[str, one_of(*DIFFICULTIES)] | None = None
    party: PlayField | None = None
    # From the button that opens it: the page is to start a try, unless the latest still holds.
    start: bool = False


class Viewing(Document):
    party: PlayField
    example: Annotated[Literal["typical", "bad"], one_of(*_EXAMPLES)]
    # Once it is being watched, since more fights may make another the typical one.
    seed: Annotated[int, Field(ge=0, lt=2**48)] | None = None
    step: Count = 1


def scene_in_view(visit: Visit) -> tuple[str, Any, Matchups[Any], Try | None]:
    """Its id, its state, its game's matchups and its latest try."""
    visit.seat.viewer.must_be_gm()
    visit.viewer.must_be_gm()
    table = visit.table
    scene = table.scene_of(visit.viewer)
    latest = simulator_of(visit.connection).latest(visit.room.id, scene)
    return scene, table.state_in(scene), matchups_of(table.ruleset), latest


def filled(choices: Choices, state: object, game: Matchups[Any], latest: Try | None) -> Choices:
    party_rank, ranks = game.party_rank(state), sorted(foe.rank for foe in game.foes(state))
    usual: Json = {
        "who": "party" if party_rank else "ready",
        "rank": min(game.highest_rank, party_rank or (ranks[len(ranks) // 2] if ranks else 1)),
        "heroes": _USUAL_HEROES,
        "fights": _USUAL_FIGHTS,
        "difficulty": "easy",
        "party": "skilled",
    }
    if latest:
        lineup = latest.matchup.lineup
        usual |= {"fights": latest.fights} | ({"who": lineup.who} if party_rank else {})
        usual |= {"rank": lineup.rank, "heroes": len(lineup.names)} if lineup.who == "ready" else {}
        usual |= dict(zip(("difficulty", "party"), latest.search_for or (), strict=False))
    for name, most in (("rank", game.highest_rank), ("heroes", len(game.heroes()))):
        if (getattr(choices, name) or 0) > most:
            raise invalid(name, say("must be at most {most}", most=most))
    return choices.model_copy(update={name: value for name, value in usual.items() if getattr(choices, name) is None})


def lineup_of(choices: Choices, game: Matchups[Any]) -> Lineup:
    if choices.who != "ready":
        return Lineup(choices.who or "party")
    return Lineup("ready", choices.rank or 1, game.heroes()[: choices.heroes])


def _suggested(latest: Try) -> list[tuple[Wording, Estimate, str]]:
    search = latest.search
    if search is None:
        return []
    found = search.suggestions or ([search.nearest] if search.nearest and not latest.searching.going else [])
    return [(one.change.words(latest.foes), one, difficulty_of(one.chance)) for one in found]


def _just_applied(visit: Visit, scene: str) -> Wording:
    """The change that Undo would take back, if it is one."""
    action = visit.table.history_of(scene).undo
    title = action and action.title
    return dict(title.data)["change"] if isinstance(title, Phrase) and title.key == rebalanced("").key else ""


async def _trial(visit: Visit, draft: Json) -> Sheet:
    scene, state, game, latest = scene_in_view(visit)
    choices = filled(read(Choices, draft), state, game, latest)
    stale = latest is not None and latest.state is not state and latest.state != state
    data = {
        "choices": choices,
        "start": choices.start and (latest is None or stale or not (latest.fought or latest.going)),
        "ranks": range(1, game.highest_rank + 1),
        "heroes": range(1, len(game.heroes()) + 1),
        "fights": sorted({*FIGHTS, choices.fights or _USUAL_FIGHTS}),
        "difficulties": DIFFICULTIES,
        "latest": latest,
        "stale": stale,
        "other_party": latest is not None and latest.matchup.lineup != lineup_of(choices, game),
        "under_way": latest is not None and latest.matchup.lineup.who == "party" and (await visit.view()).fighting,
        "report": latest and charts.report(latest),
        "suggested": _suggested(latest) if latest else [],
        "same_enemies": latest is not None and latest.foes == game.foes(state),
        "applied": _just_applied(visit, scene),
    }
    name = visit.table.scenes[scene].name
    title = say("Try this fight: {scene}", scene=name) if name else say("Try this fight")
    return Sheet(title, "simulator/trial.html", data, wide=True)


async def _replay(visit: Visit, draft: Json) -> Sheet:
    *_, latest = scene_in_view(visit)
    viewing = read(Viewing, draft)
    results = latest.results[viewing.party] if latest and latest.fought else None
    seed = results.example(_EXAMPLES[viewing.example]).seed if results and viewing.seed is None else viewing.seed
    record = next((one for one in results.records if one.seed == seed), None) if results else None
    if latest is None or record is None:
        raise Refusal("unknown_fight", say("That fight is no longer kept. Try the scene again."))
    film = await latest.film(viewing.party, record.seed)
    number = min(max(viewing.step, 1), len(film.frames))
    frames = [(index, film.frame(index)) for index in range(max(0, number - 1 - EARLIER_STEPS), number)]
    *earlier, lines = ([(Logged(index, 0, ()), event) for event in frame.events] for index, frame in frames)
    view = frames[-1][1].view
    title = say(
        "{example}, {party}: {outcome}",
        example=say("A typical fight") if viewing.example == "typical" else say("A bad fight"),
        party=say("skilled party") if viewing.party == "skilled" else say("simple party"),
        outcome={
            "party": say("won in round {round}", round=record.rounds),
            "enemy": say("lost in round {round}", round=record.rounds),
        }.get(record.outcome or "", say("undecided")),
    )
    return replay_sheet(
        visit,
        title,
        {"open": "trial_replay", "party": viewing.party, "example": viewing.example, "seed": record.seed},
        (number, len(film.frames)),
        view,
        await visit.room.worked(lambda: still(view, True, visit.renderer)),
        film.squares,
        [line for step in earlier for line in step],
        lines,
        back={"open": "trial"},
    )


DIALOGS: dict[str, AppDialog] = {"trial": _trial, "trial_replay": _replay}
