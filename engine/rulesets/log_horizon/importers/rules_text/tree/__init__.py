"""What a rules text says, in no language: phrases, the statements made with them, and clauses in sentences.

Every node is frozen. An amount is a formula in the notation of docs/skills.md, and a word is one of this table's.
"""
