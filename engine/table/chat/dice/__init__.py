"""Dice commands, as BCDice users type them."""
