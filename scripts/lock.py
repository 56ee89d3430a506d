"""Pin every dependency in pyproject.toml to its newest release: uv run scripts/lock.py

The pins are the project's lock. Unlike uv.lock they hold no download addresses, so they work with any package index.
"""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROJECT = ROOT / "pyproject.toml"
_PINS = re.compile(r"^constraint-dependencies = \[\n.*?^\]\n", re.MULTILINE | re.DOTALL)
_EXPORT = ["uv", "export", "--upgrade", "--no-hashes", "--no-annotate", "--no-header", "--no-emit-project"]


def with_pins(project: str, pins: list[str]) -> str:
    block = "".join(f'    "{pin}",\n' for pin in pins)
    return _PINS.sub(lambda _: f"constraint-dependencies = [\n{block}]\n", project)


def main() -> None:
    project = PROJECT.read_text(encoding="utf-8")
    try:
        PROJECT.write_text(with_pins(project, []), encoding="utf-8")
        exported = subprocess.run(_EXPORT, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
        project = with_pins(project, exported.splitlines())
    finally:
        PROJECT.write_text(project, encoding="utf-8")


if __name__ == "__main__":
    main()
