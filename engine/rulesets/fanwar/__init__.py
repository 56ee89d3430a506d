"""Fanwar: team turns on the battle map, and a d20 that says where a blow lands."""
