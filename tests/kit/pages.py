"""Reading a page that a test has as text."""

import html
import json
import re


def acts(page):
    """What each of its buttons does."""
    return [json.loads(html.unescape(act)) for _, act in re.findall(r"""data-act=(["'])(.*?)\1""", page)]
