"""The most that one table holds. Each is above what a real group brings."""

BOARD_SIDE = 100
UNITS = 500
PROPS = 500
SKILLS = 5_000
SCENES = 50
# Of one scene, and of one character or Extra.
EXTRAS = 100
EXPRESSIONS = 40
# Of one scene.
CUES = 100
COUNTERS = 12
SEATS = 100
STEPS = 10_000
# Of one command or view, as `work.py` counts it.
WORK = 400_000
WORK_FOR_A_UNIT = 3_000
# What runs off the event loop has this many times as much: a file, a plan, or a command among more units than a crowd.
LONG_WORK = 8
CROWD = 40
DICE = 200
# Of one simulation. Windows can wait for no more than 61 workers.
FIGHTS = 1_000_000
JOBS = 60
NUMBER = 1_000_000
ID_LENGTH = 80
NAME_LENGTH = 80
FORMULA_LENGTH = 200
TEXT_LENGTH = 4_000
NOTES_LENGTH = 20_000
PALETTE_LENGTH = 50_000
NESTING = 32
FIELDS = 1_000
JSON_VALUES = 700_000
TOML_VALUES = 300_000
FILE_BYTES = 64 * 1024 * 1024
# Of a file, all but its pictures. Parsed, text takes up to twenty times its size.
TEXT_BYTES = 16 * 1024 * 1024
HANDOUTS = 200
# A scenario's zip, packed or unpacked; the files in it; and its TOML.
SCENARIO_BYTES = 256 << 20
SCENARIO_FILES = 2_000
SCENARIO_TEXT_BYTES = 16 << 20
