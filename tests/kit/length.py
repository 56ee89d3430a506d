"""Some tests repeat themselves further with `LONG=1`."""

import os


def quick_or_long(quick, long):
    return long if os.environ.get("LONG") else quick
