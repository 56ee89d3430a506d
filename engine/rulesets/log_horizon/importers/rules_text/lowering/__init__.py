"""From resolved clauses to the notation of docs/skills.md, or to the name of the mechanism that it lacks."""
