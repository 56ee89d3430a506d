"""The busts of the Extras and the ready characters."""

from collections.abc import Callable

from scripts.art.faces import HEAD, Look, brows, eyes, fringe, head, mouth, neck
from scripts.art.paper import INK, Paper, box, mix, oval, shade

GOLD, STEEL, LEATHER, LINEN = "#e6b450", "#aab6c6", "#7a4c34", "#f4ead6"


def _body(half: int) -> str:
    left, right = 300 - half, 300 + half
    return (
        f"M250 455C220 484 {left + 40} 484 {left + 18} 550C{left} 610 {left - 8} 720 {left - 12} 820H{right + 12}"
        f"C{right + 8} 720 {right} 610 {right - 18} 550C{right - 40} 484 380 484 350 455Z"
    )


def _torso(paper: Paper, half: int, colour: str) -> None:
    paper.cut(_body(half), colour, 26)
    for _ in paper.both_sides():
        paper.line(f"M{378 - half} 630Q{384 - half} 720 {378 - half} 810", shade(colour, 0.5), 3.5)


def _face(paper: Paper, look: Look, mood: str, ears: bool = True) -> None:
    head(paper, look, ears)
    eyes(paper, look, mood)
    mouth(paper, mood)


def pim(paper: Paper, mood: str) -> None:
    look, hair, coat, cap = Look("#fbd5b5", "#3f9a78", "#6a3420", 1.05), "#a5532c", "#f5c235", "#2f4a72"
    with paper.moved(18, 78, 0.94):
        paper.cut(oval(300, 478, 160, 66), shade(coat, 0.15))
        _torso(paper, 178, coat)
        paper.cut(
            "M180 200C150 270 164 330 138 368L170 364L158 404L200 388L212 420L250 396H350L388 420L400 388L442 404"
            "L430 364L462 368C436 330 450 270 420 200Z",
            shade(hair, 0.15),
        )
        neck(paper, look, 30)
        paper.line("M304 540V810", shade(coat, 0.55), 4)
        for _ in paper.both_sides():
            paper.cut("M240 452L168 520L236 586L300 520Z", mix(coat, "#ffffff", 0.2), 7)
        paper.cut("M318 490L376 482C392 540 400 590 398 640L342 648C346 590 336 540 318 490Z", "#c8413c")
        paper.line("M344 606L396 598M345 622L397 614", LINEN, 5)
        paper.cut(
            "M232 428Q300 462 368 428C392 450 388 480 374 494Q300 536 226 494C212 480 208 450 232 428Z", "#d84c42"
        )
        paper.line("M238 466Q300 498 364 464", "#8e2a34", 3)
        for y in (620, 700):
            paper.cut(f"M276 {y}h54a8 8 0 0 1 0 16h-54a8 8 0 0 1 0-16Z", LEATHER, 3)
        _face(paper, look, mood)
        for _ in paper.both_sides():
            for x, y in ((222, 344), (238, 352), (250, 342), (218, 358)):
                paper.fill(oval(x, y, 2.6), "#b9683f", 0.8)
        if mood == "sad":
            paper.cut("M372 326C360 346 362 360 373 360C384 360 384 346 372 326Z", "#c4ecff", 2, 1.5)
        locks = (
            "M176 316C158 210 200 130 300 130C400 130 442 210 424 316C408 290 400 262 394 232L380 252C366 236 356 220"
            " 352 204C346 228 334 246 316 258C318 240 316 224 310 210C298 228 280 240 260 244C266 230 268 218 266 206"
            "C250 226 230 238 208 240C200 270 192 296 176 316Z"
        )
        fringe(paper, look, locks, hair)
        brows(paper, look, mood)
        with paper.moved(-18, 30, turn=-6):
            paper.cut("M176 180C130 130 190 66 304 66C420 66 474 130 426 180Z", cap, 16)
            paper.cut("M174 166Q300 128 428 166L426 192Q300 160 176 192Z", shade(cap, 0.3), 3)
            paper.cut("M190 188Q300 146 412 188Q300 222 190 188Z", "#232b44", 4)
            paper.cut(oval(300, 124, 21), GOLD, 4)
            paper.fill("M300 137C286 135 292 122 301 110C302 122 316 133 300 137Z", "#b5482c")


def orla(paper: Paper, mood: str) -> None:
    look, hair, shawl = Look("#e9bd9c", "#6a7f96", "#7c7686", 0.62), "#d5d3dc", "#3f7660"
    paper.line("M222 62L384 112", LEATHER, 9)
    paper.cut(oval(300, 98, 62, 52), shade(hair, 0.08))
    paper.line("M258 84Q300 54 342 88M268 104Q300 78 334 104", shade(hair, 0.35), 3)
    _torso(paper, 205, "#5c4560")
    neck(paper, look, 36)
    paper.cut("M254 436Q300 462 346 436L358 500L300 600L242 500Z", LINEN, 8)
    for side in paper.both_sides():
        wrap = "M248 452C200 480 128 484 104 552L86 650C170 690 250 720 320 770L334 650C280 600 250 530 248 452Z"
        paper.cut(wrap, shawl if side == 1 else shade(shawl, 0.14), 10)
        with paper.inside(wrap):
            paper.line("M80 620C170 660 250 690 330 742", GOLD, 7, 0.8)
            paper.line("M80 602C170 642 250 672 330 722", LINEN, 3, 0.6)
            paper.line("M206 490C214 560 240 610 290 660", shade(shawl, 0.45), 3)
    paper.cut(oval(300, 622, 30), GOLD, 6)
    paper.fill("M300 640C280 638 288 618 301 602C303 618 322 634 300 640Z", "#9a5a24")
    _face(paper, look, mood)
    for _ in paper.both_sides():
        paper.line("M270 350Q256 364 258 382M208 304l-9 4M226 332Q244 340 262 333", shade(look.skin, 0.36), 2.5)
        paper.fill(oval(248, 306, 39, 33), "#ffffff", 0.12)
        paper.line(oval(248, 306, 39, 33) + "M287 300Q294 293 300 294M209 298L188 290", "#8d6428", 4)
        paper.cut(oval(182, 340, 8), GOLD, 2, 2)
    parted = "M178 292C156 180 212 110 300 110C388 110 444 180 422 292C404 244 340 232 300 176C260 232 196 244 178 292Z"
    fringe(paper, look, parted, hair)
    for _ in paper.both_sides():
        paper.line("M290 134C264 186 212 196 190 242M268 128C240 156 208 164 192 198", shade(hair, 0.3), 3)
    brows(paper, look, mood)


def barley(paper: Paper, mood: str) -> None:
    look, hair = Look("#f0b993", "#7a5230", "#7d4a2a", 0.62, 13), "#b87440"
    _torso(paper, 262, "#e9dfc8")
    neck(paper, look, 62)
    paper.cut("M176 590H424L446 820H154Z", "#9c4a36", 16)
    for _ in paper.both_sides():
        paper.cut("M186 484L216 474L222 600H186Z", "#843c30", 4)
        paper.cut(oval(204, 608, 12), GOLD, 3)
        paper.cut("M234 440L300 520L250 548L206 476Z", LINEN, 6)
        paper.cut("M206 176C160 180 146 220 158 244C142 264 156 296 186 304L214 250Z", hair, 6)
    towel = "M408 478C440 478 480 494 502 514L492 720L408 712C420 630 420 560 408 478Z"
    paper.cut(towel, "#dfe9ee")
    paper.line("M414 672L493 680M412 690L492 698", "#4a7aa6", 6)
    paper.cut("M192 310C172 410 230 462 300 462C370 462 428 410 408 310Z", look.skin)
    head(paper, look)
    paper.fill("M200 330C190 410 250 440 300 440C350 440 398 410 392 330Z", look.skin)
    paper.line("M268 426Q300 438 332 426", shade(look.skin, 0.35), 3)
    paper.fill(oval(258, 164, 32, 14), "#ffffff", 0.35)
    paper.line("M256 206Q300 196 344 206M270 222Q300 215 330 222", shade(look.skin, 0.25), 3)
    eyes(paper, look, mood)
    with paper.moved(0, 18):
        mouth(paper, mood)
    for _ in paper.both_sides():
        paper.cut("M300 348C270 334 246 364 224 362C214 360 208 352 208 344C192 388 264 400 300 370Z", hair, 4)
    paper.cut(oval(300, 334, 25, 21), "#ee9f84", 4, 2.5)
    brows(paper, look, mood)


def brannoc(paper: Paper, mood: str) -> None:
    look, hair = Look("#e8ae88", "#4c86b8", "#8c3418", 0.66, 14), "#c9572a"
    _torso(paper, 255, "#35578c")
    paper.cut("M170 500H430L416 820H184Z", STEEL, 24)
    for _ in paper.both_sides():
        paper.cut("M36 680C30 620 50 580 90 570L176 600L160 690Q96 660 36 680Z", shade(STEEL, 0.12))
        paper.cut("M34 612C30 510 110 462 204 472C216 530 204 590 180 628Q104 590 34 612Z", STEEL, 14)
        paper.line("M42 598Q108 576 176 612", GOLD, 10)
        paper.line("M76 534Q100 500 146 494", "#ffffff", 7, 0.55)
    head(paper, look)
    eyes(paper, look, mood)
    beard = (
        "M186 296C200 344 230 356 300 350C370 356 400 344 414 296C444 370 440 440 414 496L404 478C394 540 360 580 330"
        " 606H270C240 580 206 540 196 478L186 496C160 440 156 370 186 296Z"
    )
    paper.cut("M274 620C254 660 276 700 300 724C324 700 346 660 326 620Z", hair)
    paper.cut(beard, hair, 16)
    paper.cut(box(266, 596, 68, 30), GOLD, 6)
    for _ in paper.both_sides():
        paper.line("M206 400Q208 450 232 490M252 450Q254 520 282 570", shade(hair, 0.4), 3.5)
    paper.fill(oval(300, 394, 42, 28), look.skin)
    with paper.moved(0, 20):
        mouth(paper, mood)
    for _ in paper.both_sides():
        paper.cut("M300 348C256 336 226 372 218 428C250 416 262 388 300 376Z", mix(hair, GOLD, 0.25), 5)
    paper.cut(oval(300, 334, 26, 22), "#e59a7a", 4, 2.5)
    fringe(paper, look, "M174 236C166 140 226 88 300 88C374 88 434 140 426 236Z", STEEL)
    paper.line("M210 170Q222 132 258 116", "#ffffff", 8, 0.6)
    paper.cut("M284 80H316L320 210H280Z", GOLD, 5)
    paper.cut("M168 206Q300 176 432 206V242Q300 212 168 242Z", GOLD, 5)
    for x, y in ((196, 219), (246, 212), (300, 209), (354, 212), (404, 219)):
        paper.fill(oval(x, y, 5), "#8d6428")
    brows(paper, look, mood)


def maren(paper: Paper, mood: str) -> None:
    look, hair, teal = Look("#b57a54", "#b9782c", "#2e1c22", 0.88), "#3a2530", "#2f8a8c"
    _torso(paper, 200, teal)
    hood = "M300 72C410 72 466 170 466 290C466 380 452 440 400 500H200C148 440 134 380 134 290C134 170 190 72 300 72Z"
    paper.cut("M210 450C150 480 110 510 90 630Q200 690 300 620Q400 690 510 630C490 510 450 480 390 450Z", LINEN, 18)
    paper.line("M98 612Q200 668 300 600Q400 668 502 612", GOLD, 8)
    paper.cut(hood, LINEN, 18)
    gap = "M300 108C390 108 436 190 436 290C436 390 380 470 300 520C220 470 164 390 164 290C164 190 210 108 300 108Z"
    paper.fill(gap, shade(teal, 0.55))
    with paper.inside(gap):
        neck(paper, look, 32)
    paper.line(gap, GOLD, 8)
    _face(paper, look, mood, ears=False)
    swept = "M180 330C156 200 210 116 300 116C390 116 444 200 420 330C404 270 368 236 344 184C310 226 250 226 210 246"
    fringe(paper, look, swept + "C196 270 188 300 180 330Z", hair)
    paper.line("M216 196Q250 152 316 146", "#7c5868", 6, 0.8)
    for step in range(7, -1, -1):
        paper.cut(oval(198 + step * 3 + step % 2 * 9, 370 + step * 34, 23 - step * 0.7, 27), hair, 5)
    paper.cut(box(208, 630, 34, 14), GOLD, 3)
    brows(paper, look, mood)
    for ray in range(8):
        with paper.moved(300, 560, turn=ray * 45):
            paper.cut("M-10-20L0-44L10-20Z", GOLD, 2, 2)
    paper.cut(oval(300, 560, 23), "#ffd977", 5)


def jet(paper: Paper, mood: str) -> None:
    look, hair, scarf = Look("#f3cfae", "#e3b020", "#20203a", 0.78), "#34365a", "#7d4aa8"
    with paper.moved(452, 470, turn=24):
        paper.cut(box(-13, -120, 26, 190), LEATHER, 5)
        paper.line("M-12-96l24 10M-12-72l24 10M-12-48l24 10", INK, 3)
        paper.cut(box(-44, -14, 88, 18), STEEL, 4)
        paper.cut(oval(0, -128, 19), STEEL, 4)
    _torso(paper, 196, "#56627c")
    paper.cut("M408 492L446 516L190 820H124Z", LEATHER, 6)
    with paper.moved(318, 640, turn=42):
        paper.line(box(-24, -22, 48, 44), GOLD, 8)
    for _ in paper.both_sides():
        paper.cut("M180 210C156 150 156 90 170 42C220 62 256 96 276 136Z", hair, 6)
        paper.fill("M192 170C180 136 180 104 185 76C212 92 230 112 242 136Z", "#e8a0a8")
    back = "M180 190L146 270L168 268L146 346L180 334L184 396L230 380H370L416 396"
    paper.cut(back + "L420 334L454 346L432 268L454 270L420 190Z", shade(hair, 0.2))
    neck(paper, look, 34)
    paper.cut("M216 490C190 560 170 620 130 690L176 684L190 724C236 650 262 580 276 510Z", shade(scarf, 0.12))
    paper.cut("M220 416Q300 468 380 416C416 440 420 486 398 510Q300 590 202 510C180 486 184 440 220 416Z", scarf, 14)
    paper.line("M214 462Q290 520 392 456M236 506Q310 536 380 496", shade(scarf, 0.45), 3.5)
    _face(paper, look, mood, ears=False)
    for _ in paper.both_sides():
        paper.line("M198 336l30 6M204 356l26-1", "#9a5a58", 4)
    spikes = (
        "M178 322C154 200 196 104 300 104C404 104 446 200 422 322C406 292 398 264 394 232L378 256C364 238 356 222 350"
        " 198C344 236 322 270 296 290C300 264 294 238 282 212C274 230 262 242 246 250L242 216C226 232 214 240 206 242"
        "C202 270 194 298 178 322Z"
    )
    fringe(paper, look, spikes, hair)
    paper.fill("M312 126C342 160 334 226 304 272C312 222 300 176 312 126Z", "#dfe2f2")
    paper.line("M210 184Q228 146 268 134", "#7276a8", 6)
    brows(paper, look, mood)


def noor(paper: Paper, mood: str) -> None:
    look, hair, robe = Look("#f6dcc8", "#9a5ad0", "#8a7aa8", 0.9, 5), "#e4dcf4", "#a3324a"
    paper.cut("M176 220C140 340 150 470 112 600Q200 640 300 620Q400 640 488 600C450 470 460 340 424 220Z", shade(hair))
    _torso(paper, 186, robe)
    neck(paper, look, 30)
    paper.cut("M262 500H338L352 820H248Z", "#34305e", 8)
    for _ in paper.both_sides():
        paper.cut("M264 456L222 420C204 470 216 520 300 566C276 530 264 496 264 456Z", "#34305e", 5)
        paper.line("M224 426C210 472 222 518 296 562M262 560L248 810", GOLD, 5)
    paper.cut("M300 540L324 572L300 606L276 572Z", "#5fd6e0", 6)
    _face(paper, look, mood, ears=False)
    with paper.inside(HEAD):
        paper.line("M362 338l10 14l-10 14l-10-14ZM384 334v22M362 374v10", "#3aa8c0", 3.5)
    locks = (
        "M300 130C410 130 440 210 428 330C424 420 436 490 408 580C384 500 400 380 392 250L348 244L342 222L334 244H270"
        "L262 220L254 244L208 250C200 380 216 500 192 580C164 490 176 420 172 330C160 210 190 130 300 130Z"
    )
    fringe(paper, look, locks, hair)
    brows(paper, look, mood)
    hat = "#3d386e"
    paper.cut(
        "M56 226C110 150 220 130 300 130C400 130 500 140 548 190C440 226 340 196 270 202C190 208 130 240 56 226Z", hat
    )
    cone = "M194 166C220 100 250 24 330 12C390 4 440 40 462 88C424 66 396 62 372 68C384 96 396 124 404 156"
    paper.cut(cone + "Q300 182 194 166Z", hat, 16)
    paper.cut("M206 134Q300 148 394 124L404 156Q300 182 194 166Z", robe, 4)
    paper.cut("M462 88l7 15l16 2l-12 11l3 16l-14-8l-14 8l3-16l-12-11l16-2Z", GOLD, 2, 2)
    paper.line(box(280, 140, 36, 30), GOLD, 6)


# Each with the moods that it has besides calm.
PEOPLE: dict[str, tuple[Callable[[Paper, str], None], tuple[str, ...]]] = {
    "pim": (pim, ("smile", "angry", "sad")),
    "orla": (orla, ("smile", "angry", "sad")),
    "barley": (barley, ("smile", "sad")),
    "brannoc": (brannoc, ("smile", "angry")),
    "maren": (maren, ("smile", "angry")),
    "jet": (jet, ("smile", "angry")),
    "noor": (noor, ("smile", "angry")),
}
