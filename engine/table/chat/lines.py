"""Chat as events. A message is one "say" line, and then one "roll" or "change" line for each of its results."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.core.events import Audience, Event
from engine.core.looks import Look
from engine.core.reading import Json
from engine.core.words import Wording, say, series
from engine.table.chat.dice.results import Pool, Roll


@dataclass(frozen=True, slots=True)
class Voice:
    """Who speaks, where and to whom. `to` names the readers of a whisper."""

    speaker: Wording
    seat: str
    audience: Audience
    tab: str = "main"
    to: Wording = ""
    look: Look = Look()  # noqa: RUF009 (frozen)

    @property
    def privately(self) -> Audience:
        """The speaker and the GM; in a whisper that leaves the GM out, the speaker alone."""
        return Audience(gm=self.audience.gm, seats=(self.seat,) if self.seat else ())

    def aloud(self, text: Wording, scene: str) -> Event:
        """Talk that the whole table hears, which is all that a scene's stage shows."""
        look = self.look
        figure = "portrait" if look.portrait else "token" if look.picture else ""
        return self.says(text, self.audience, stage=scene, figure=figure, glyph="" if figure else look.glyph)

    def rolls(self, text: Wording, secret: str) -> list[Event]:
        """The line above a roll. Of a `secret` "roll" or "value", the others learn only that there was one."""
        if not secret:
            return [self.says(text, self.audience)]
        return [self.says(say("(a secret roll)"), self.audience, notice=1), self.confides(text, secret)]

    def confides(self, text: Wording, secret: str) -> Event:
        return self.says(text, self.privately, secret=secret, readers=" ".join(self.audience.seats))

    def says(self, text: Wording, audience: Audience, **marks: Wording) -> Event:
        data = {"speaker": self.speaker, "said": text, "seat": self.seat, "tab": self.tab, "to": self.to}
        data |= {"portrait": self.look.portrait or self.look.picture} | marks
        if self.to:
            line: Wording = say("{speaker} whispers to {to}: {text}", speaker=self.speaker, to=self.to, text=text)
        else:
            line = say("{speaker}: {text}", speaker=self.speaker, text=text)
        return Event("say", line, audience, "chat", data=tuple(pair for pair in data.items() if pair[1] != ""))


def roll_line(roll: Roll, audience: Audience) -> Event:
    outcome = {"total": roll.total, "success": roll.success, "critical": roll.critical, "fumble": roll.fumble}
    data: list[tuple[str, Wording]] = [(name, int(value)) for name, value in outcome.items() if value is not None]
    value: Wording = "" if roll.total is None else roll.total
    if roll.chosen:
        value = ", ".join(roll.chosen)
        data.append(("choice", value))
    elif roll.counted:
        value = say("Successes: {count}", count=value)
    return Event("roll", working(roll), audience, "chat", value=value, aside=_verdict(roll), data=tuple(data))


def change_line(label: str, before: int, after: int, roll: Roll, audience: Audience) -> Event:
    rolled = working(roll) if any(isinstance(part, Pool) for part in roll.working) else ""
    return Event("change", series(label, rolled, separator=" "), audience, "chat", value=f"{before} → {after}")


def working(roll: Roll) -> str:
    """Such as [6,5,(1)]+3, where the 1 does not count."""
    return "".join(part if isinstance(part, str) else _faces(part) for part in roll.working)


def _faces(pool: Pool) -> str:
    faces = (f"({face})" if place in pool.dropped else str(face) for place, face in enumerate(pool.faces))
    return f"[{','.join(faces)}]"


def _verdict(roll: Roll) -> Wording:
    if roll.critical:
        return say("Critical")
    if roll.fumble:
        return say("Fumble")
    if roll.highest is not None:
        return say("Highest: {number}", number=roll.highest)
    if roll.success is None:
        return ""
    return say("Success") if roll.success else say("Failure")


def rolls(events: Iterable[Event]) -> list[Json]:
    """The dice commands among the events, as `entaku play` lists them."""
    said = (dict(event.data) for event in events if event.code == "roll")
    return [_listed(roll) for roll in said if "critical" in roll and "revealed" not in roll]


def _listed(roll: dict[str, Wording]) -> Json:
    listed = {
        "total": roll.get("total"),
        "success": bool(roll["success"]) if "success" in roll else None,
        "critical": bool(roll["critical"]),
        "fumble": bool(roll["fumble"]),
    }
    return listed | ({"choice": roll["choice"]} if "choice" in roll else {})
