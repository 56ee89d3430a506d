"""The seam, and what every ruleset may use: prompts, events, knowledge, dice, words, saves, errors and limits."""
