"""The Lamp Heron, close up and from afar."""

from scripts.art.paper import INK, Paper, mix, oval, shade


def bust(paper: Paper, mood: str) -> None:
    dim = 0.3 if mood == "sad" else 0
    brass, green = mix("#d9a648", "#4a4a66", dim), mix("#4fa08e", "#3a4460", dim)
    light = {"calm": "#ffd36a", "angry": "#ff5a36", "sad": "#8fd4ff"}[mood]
    spread = {"calm": 0, "angry": 16, "sad": -8}[mood]
    for _ in paper.both_sides():
        for feather in range(6):
            with paper.moved(230, 690, 1 - dim / 2, spread - 34 - feather * 15):
                paper.cut("M-20 0C-50-90-34-190 0-236C34-190 50-90 20 0Z", (green, shade(green, 0.15))[feather % 2], 9)
                paper.line("M0-20V-200", brass, 4)
    paper.cut("M300 490C410 490 464 620 450 820H150C136 620 190 490 300 490Z", green, 26)
    spine = "M300 540C290 440 440 400 436 290C434 230 410 196 380 180"
    paper.line(spine, mix(green, INK, 0.72), 80)
    paper.line(spine, shade(green), 73)
    with paper.moved(-8, -3):
        paper.line(spine, green, 52)
    for x, y, turn in ((316, 478, 38), (356, 434, 46), (398, 388, 40), (428, 334, 18), (435, 276, -6)):
        with paper.moved(x, y, turn=turn):
            paper.cut("M-42-9Q0 3 42-9V7Q0 19-42 7Z", brass, 3, 3)
    for feather in (-3, 3, -2, 2, -1, 1, 0):
        with paper.moved(300 + feather * 9, 510, turn=feather * -19):
            paper.cut("M-20 0C-26 40-12 70 0 88C12 70 26 40 20 0Z", brass, 5)
    paper.cut(oval(300, 672, 74), brass, 8)
    paper.fill(oval(300, 672, 56), "#2a1c26")
    paper.flame(300, 712, 22 if dim else 42, 3)
    paper.line("M272 624V720M300 616V728M328 624V720", shade(brass, 0.4), 6)
    with paper.moved(356, 170 + dim * 60, turn={"calm": -8, "angry": 0, "sad": -30}[mood]):
        for plume in range(3):
            with paper.moved(30, -30, 1 - plume * 0.1, plume * 20 - 14 - spread * 1.5 + dim * 120):
                paper.cut("M0-12C60-36 140-20 192 26C130 4 70 4 0 16Z", (brass, green)[plume % 2], 4)
        with paper.moved(-70, 16, turn=-14 if mood == "angry" else 0):
            paper.cut("M10-4L-250 8Q-120 34 20 32Z", shade(brass, 0.14), 4)
        paper.cut("M-64-26Q-190-12-336 24L-56 20Z", brass, 5)
        paper.line("M-96-10Q-180-4-260 12", "#fff3c8", 3, 0.6)
        paper.cut("M-84-22C-50-70 50-78 78-20C96 30 50 66 0 60C-30 56-60 48-78 40Q-62 8-84-22Z", green, 10)
        paper.cut("M-84-22C-50-70 50-78 78-20C30-44-30-42-84-22Z", shade(green, 0.45), 2)
        for x, y in ((52, 4), (46, 26), (28, 42)):
            paper.cut(oval(x, y, 5), brass, 1, 2)
        paper.cut(oval(-12, 2, 35), brass, 4)
        paper.fill(oval(-12, 2, 25), paper.fade("#ffffff", light, mix(light, INK, 0.45), radial=True))
        paper.fill(oval(-14, 2, 5 if mood == "angry" else 9, 12), INK)
        if mood != "calm":
            paper.cut("M-50 0L26-26Q-26-52-50 0Z" if mood == "angry" else "M-48-10L24 4C24-44-36-44-48-10Z", brass, 2)
        paper.glow(-12, 2, 80, light, 0.5)
        paper.line("M-14 38q-4 10 0 20", "#b8f0dc", 5, 0.7)
        if not dim:
            paper.flame(-300, 26, 24, 2.2)


def wading(paper: Paper, colour: str) -> None:
    """About 560 high, with its feet at the origin, carrying a flame to the left."""
    paper.line("M10-250L34-130L22 0M-10-250L-74-170L-40-70l-30 22", colour, 9)
    paper.fill(oval(34, -130, 10) + oval(-74, -170, 10), colour)
    paper.fill("M-84-330C-50-400 70-370 190-236L140-250L160-214L108-238L112-210C20-220-100-250-84-330Z", colour)
    paper.line("M-60-320C-130-370-30-430-46-490C-52-516-70-524-92-522", colour, 25)
    paper.fill("M-60-536C-84-552-116-544-128-530L-250-494L-120-506C-90-498-56-506-60-536Z", colour)
    paper.line("M-70-540Q-20-556 26-524M-66-532Q-26-536 4-504M-90-330l-22 46M-80-316l-12 52", colour, 5)
    paper.line("M-30-336Q50-330 120-262M-36-312Q30-300 84-252M-30-288Q10-274 44-246", "#d9a648", 2.5, 0.5)
    paper.glow(-104, -526, 20, "#ffe08a")
    paper.glow(-58, -312, 46, "#ffb347", 0.9)
    paper.flame(-244, -494, 20, 9)
