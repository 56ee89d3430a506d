"""Log Horizon, as the table sees it."""

from engine.core.imports import Importer
from engine.core.matchups import Matchups
from engine.core.ruleset import Autopilot, Ruleset
from engine.core.words import say
from engine.rulesets.log_horizon.bots import plans
from engine.rulesets.log_horizon.bots.beliefs import knowledge_of
from engine.rulesets.log_horizon.commands import lineups, rebalance, simulation
from engine.rulesets.log_horizon.commands.application import apply
from engine.rulesets.log_horizon.commands.campaign import chat, cues
from engine.rulesets.log_horizon.commands.editors.forms.units import TACTICS
from engine.rulesets.log_horizon.commands.sharing.shelving import SHELVING
from engine.rulesets.log_horizon.content import SCENARIOS
from engine.rulesets.log_horizon.content.demo import demo
from engine.rulesets.log_horizon.content.references import resolved
from engine.rulesets.log_horizon.importers import encounter, importer, library, merging
from engine.rulesets.log_horizon.model import upgrades
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.enemies import HIGHEST_RANK
from engine.rulesets.log_horizon.party import PARTY
from engine.rulesets.log_horizon.rules.encounter import files
from engine.rulesets.log_horizon.rules.queries import choices, workload
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge
from engine.rulesets.log_horizon.rules.queries.threads import open_prompts
from engine.rulesets.log_horizon.views import imports
from engine.rulesets.log_horizon.views.dialogs import dialog
from engine.rulesets.log_horizon.views.lessons import LESSONS
from engine.rulesets.log_horizon.views.table.report import report
from engine.rulesets.log_horizon.views.table.view import project

RULESET = Ruleset(
    id="log-horizon",
    title=say("Log Horizon"),
    summary=say("Tactical fights on a grid, with Hate, Cover and Fate."),
    state_type=State,
    demo=demo,
    start=files.start,
    resolve=resolved,
    shelving=SHELVING,
    scenarios=SCENARIOS,
    apply=apply,
    party=PARTY,
    faces=lambda state, viewer: project(state, viewer).faces,
    project=project,
    dialog=dialog,
    report=report,
    prompts=open_prompts,
    export=files.export,
    chat=chat.command,
    to_act=choices.to_act,
    choices=choices.choices,
    outcome=choices.outcome,
    knowledge=knowledge,
    upgrades={2: upgrades.to_format_2},
    has_builder=True,
    importer=Importer(
        importer.from_text,
        importer.from_documents,
        encounter.as_encounter,
        imports.preview,
        merging.merged,
        library.shelved,
        imports.arrivals,
    ),
    hides_enemy_dice=True,
    largest_die=6,
    slow_dialogs=("reread",),
    without_effects=workload.without_effects,
    autopilot=Autopilot(
        knowledge_of,
        plans.plan,
        plans.next_command,
        simulation.ready,
        simulation.fighters,
        simulation.fight,
        TACTICS,
        lambda state, unit: state.units[unit].tactic,
        lambda state: state.round.active,
        LESSONS,
        lambda state: bool(state.round.piloted),
        plans.can_react,
    ),
    matchups=Matchups(lineups.cast, rebalance.foes, lineups.party_rank, lineups.heroes, HIGHEST_RANK),
    cues=cues.CUES,
    options_by_language={"ja": {"reading": "japanese"}},
)
