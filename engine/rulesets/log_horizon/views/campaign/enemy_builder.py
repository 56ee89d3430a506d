"""The enemy builder."""

from engine.core.reading import read
from engine.core.ruleset import Query
from engine.core.shipped import ours
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.characters.figures import CHECKS, LABELS, shown
from engine.rulesets.log_horizon.campaign.members import party_rank
from engine.rulesets.log_horizon.campaign.prep.enemies import Design, bundle
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import budget, enemies
from engine.rulesets.log_horizon.rules.encounter.files import add_bundle, newcomer_names
from engine.rulesets.log_horizon.views.campaign.budget import weigh
from engine.rulesets.log_horizon.views.campaign.parts import sheet
from engine.ui.cards import Sheet


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    usual = {"type": "Fencer", "rank": min(party_rank(state), enemies.HIGHEST_RANK)}
    design = read(Design, usual | query.draft)
    alone, unit = add_bundle(State(state.options), bundle(design), None)
    labels = {name: LABELS[name] for name in ("max_hp", "physical_defense", "magic_defense", "initiative", "speed")}
    labels |= {name: CHECKS[name] for name in ("accuracy", "evasion", "resistance")}
    labels |= {"hate_multiplier": say("Hate Multiplier"), "starting_fate": LABELS["starting_fate"]}
    data = {
        "design": design,
        "usual_name": unit.name,
        "disable": unit.disable_difficulty if design.grade == enemies.GIMMICK else None,
        "weight": round(float(budget.weight(unit.tags, unit.rank, party_rank(state), design.minions)), 1),
        "types": [(name, ours(name), kind.glyph) for name, kind in enemies.TYPES.items()],
        "ranks": [(rank, rank) for rank in range(1, enemies.HIGHEST_RANK + 1)],
        # So that its editor can open straight after.
        "next_id": newcomer_names(state, unit.name, query.unit_ids)[0],
        "grades": enemies.GRADES,
        "fames": enemies.FAME,
        "figures": [(label, shown(alone, unit, stat)) for stat, label in labels.items()],
        "identification": unit.identification,
        "skills": list(alone.skills.values()),
        "drops": unit.drops,
        "budget": weigh(state),
    }
    return sheet(say("Enemy builder"), "enemy_builder", data, wide=True)
