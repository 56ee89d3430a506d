"""The English front end. `front_end.py` is its door, and `patterns.py` says how its rules are written."""
