"""The battle map, drawn."""
