"""Speedy: house rules over a d20 core, with declared actions, bodily harm and library research."""
