"""One face, in four moods, for a bust on a sheet of 600 by 800."""

from typing import NamedTuple

from scripts.art.paper import INK, Paper, mix, oval, shade

HEAD = "M186 262C186 160 238 122 300 122C362 122 414 160 414 262C414 322 400 362 366 390C342 410 318 420 300 420"
HEAD += "C282 420 258 410 234 390C200 362 186 322 186 262Z"
_BROWS = {
    "calm": "M220 252Q246 238 274 248",
    "smile": "M220 248Q246 230 274 242",
    "angry": "M218 238Q250 244 280 268",
    "sad": "M218 260Q254 256 276 234",
}
_LIDS = {
    "calm": "M216 300C222 268 266 264 278 298",
    "angry": "M216 294C226 270 256 280 278 300",
    "sad": "M216 304C228 282 264 266 278 298",
}


class Look(NamedTuple):
    skin: str
    iris: str
    brow: str
    # Of the eyes: a child's are 1.
    openness: float = 0.8
    brow_width: float = 6


def head(paper: Paper, look: Look, ears: bool = True) -> None:
    for _ in paper.both_sides() if ears else ():
        paper.cut(oval(184, 305, 19, 27), look.skin, 4)
        paper.line("M182 292Q172 304 184 318", shade(look.skin, 0.35), 3)
    paper.cut(HEAD, look.skin, 11)


def neck(paper: Paper, look: Look, half: int = 38) -> None:
    path = f"M{300 - half} 370V450L{280 - half} 490L300 580L{320 + half} 490L{300 + half} 450V370Z"
    paper.cut(path, look.skin, 6)
    with paper.inside(path):
        paper.fill(oval(304, 390, 80, 60), shade(look.skin))


def fringe(paper: Paper, look: Look, path: str, colour: str) -> None:
    with paper.inside(HEAD), paper.moved(3, 13):
        paper.fill(path, shade(look.skin))
    paper.cut(path, colour, 9)


def _eye(paper: Paper, look: Look, mood: str, side: int) -> None:
    if mood == "smile":
        paper.line("M218 304Q247 272 276 304", INK, 7)
        return
    white = _LIDS[mood] + "C276 334 222 336 216 300Z"
    paper.fill(white, "#fffaf2")
    with paper.inside(white):
        paper.fill(
            oval(250, 300, 21, 27), paper.fade(mix(look.iris, INK, 0.7), look.iris, mix(look.iris, "#ffffff", 0.4))
        )
        paper.fill(oval(250, 299, 10, 14), INK)
        paper.line(_LIDS[mood], INK, 18, 0.16)
        paper.fill(oval(250 - 8 * side, 292, 6.5), "#ffffff")
        paper.fill(oval(250 + 8 * side, 313, 3), "#ffffff", 0.85)
    paper.line(_LIDS[mood], INK, 7)
    paper.line("M232 326Q248 331 264 324", shade(look.skin, 0.5), 2.5)


def eyes(paper: Paper, look: Look, mood: str) -> None:
    for side in paper.both_sides():
        paper.glow(228, 346, 44, "#f0605a", 0.6 if mood == "smile" else 0.42, 28)
        paper.parts.append(f'<g transform="translate(0 {300 * (1 - look.openness)}) scale(1 {look.openness})">')
        _eye(paper, look, mood, side)
        paper.parts.append("</g>")
    paper.line("M303 330Q310 343 298 346", shade(look.skin, 0.45), 3.5)


def brows(paper: Paper, look: Look, mood: str) -> None:
    for _ in paper.both_sides():
        with paper.moved(0, (1 - look.openness) * 26):
            paper.line(_BROWS[mood], look.brow, look.brow_width)


def mouth(paper: Paper, mood: str) -> None:
    lip = "#6b2632"
    if mood in ("calm", "sad"):
        paper.line("M281 372Q300 382 319 371" if mood == "calm" else "M283 380Q300 368 317 380", lip, 4.5)
        return
    path = "M270 364Q300 370 330 364C326 404 274 404 270 364Z"
    if mood == "angry":
        path = "M275 388C274 360 326 360 325 388Q300 394 275 388Z"
    paper.fill(path, lip)
    with paper.inside(path):
        paper.fill(oval(300, 398, 22, 14), "#e9797c")
        paper.fill(oval(300, 362, 34, 12), "#fffaf2")
    paper.line(path, lip, 3)
