"""Who is looking or acting."""

from dataclasses import dataclass

from engine.core.errors import Forbidden
from engine.core.words import say


@dataclass(frozen=True, slots=True)
class Viewer:
    gm: bool = False
    units: frozenset[str] = frozenset()
    seat: str = ""
    name: str = ""
    # Whose secrets it shares. Every seat is on the party's side, and only a bot on the enemy's.
    side: str = "party"
    # For the GM: the scene that this tab or this command is about, if it says. One that is gone means the party's.
    scene: str = ""

    def controls(self, unit: str | None) -> bool:
        return self.gm or unit in self.units

    def must_be_gm(self) -> None:
        if not self.gm:
            raise Forbidden("gm_only", say("Only the GM can do that."))

    def must_control(self, unit: str | None) -> None:
        # The same words whether or not the unit exists, so that a guessed id tells nothing.
        if not self.controls(unit):
            raise Forbidden("not_your_unit", say("You can only act for your own characters."))


GM = Viewer(gm=True, name="GM")
