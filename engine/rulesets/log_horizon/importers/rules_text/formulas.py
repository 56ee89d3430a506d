"""Building formulas in the notation."""

import re


def _depths(formula: str) -> list[int]:
    depths, depth = [], 0
    for character in formula:
        depth += (character == "(") - (character == ")")
        depths.append(depth)
    return depths


def unwrapped(formula: str) -> str:
    while formula.startswith("(") and 0 not in _depths(formula)[:-1]:
        formula = formula[1:-1]
    return formula


def bracketed(formula: str) -> str:
    """Safe to negate or multiply."""
    outer = (character for character, depth in zip(formula, _depths(formula), strict=True) if not depth)
    return f"({formula})" if {"+", "-"} & set(outer) else formula


def minus(formula: str) -> str:
    if formula.startswith("-") and bracketed(formula[1:]) == formula[1:]:
        return unwrapped(formula[1:])
    return f"-{bracketed(formula)}"


def plus(formula: str, amount: str) -> str:
    if re.fullmatch(r"-?\d+", formula) and re.fullmatch(r"-?\d+", amount):
        return str(int(formula) + int(amount))
    return f"{formula} - {amount[1:]}" if amount.startswith("-") else f"{formula} + {amount}"


def times(formula: str, factor: str) -> str:
    if formula.isdecimal() and factor.isdecimal():
        return str(int(formula) * int(factor))
    return f"{bracketed(formula)} x {bracketed(factor)}"
