import re
import subprocess
import sys

from tests.kit.server import ROOT

RUNNER = """
import doctest, sys
names = {{"__name__": "example"}}
exec({code!r}, names)
results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest({page!r}, names, "architecture.md", None, 0))
sys.exit(results.failed or not results.attempted)
"""


def test_the_examples_run():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    (code,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    # In a process of their own, since one adds a kind of effect.
    script = RUNNER.format(code=code, page=page)
    ran = subprocess.run([sys.executable, "-"], input=script, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout + ran.stderr
