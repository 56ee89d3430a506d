"""Copy glyphs from an unpacked `@iconify-json/game-icons` package into static/vendor/glyphs/.

python scripts/vendor_glyphs.py node_modules/@iconify-json/game-icons broadsword goblin-head
"""

import json
import sys
from difflib import get_close_matches
from pathlib import Path

GLYPHS = Path(__file__).resolve().parent.parent / "static" / "vendor" / "glyphs"


def main(package: str, *names: str) -> int:
    icons = json.loads(Path(package, "icons.json").read_text(encoding="utf-8"))["icons"]
    missing = [name for name in names if name not in icons]
    for name in missing:
        print(f"No glyph {name}. Close: {', '.join(get_close_matches(name, icons, 5))}", file=sys.stderr)
    for name in set(names) - set(missing):
        symbol = f'<symbol id="g" viewBox="0 0 512 512">{icons[name]["body"]}</symbol>'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg">{symbol}</svg>\n'
        (GLYPHS / f"{name}.svg").write_text(svg, encoding="utf-8")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
