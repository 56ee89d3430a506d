"""From a skill's rules text to its effects, by way of a tree that belongs to no language.

    text --front end--> tree --passes--> clauses that stand alone --lowering--> effects

A front end is a function `(text, targets_in_text) -> Text` (see `reading.FrontEnd`), which `importers/skills.py` picks
by the text's language. `japanese/` is the one to copy. It does four things, and knows nothing of the engine:

1. It splits the text into `Passage`s (the main text and each rider) of `Sentence`s, which keep their own words.
2. It parses each sentence into `Clause`s (`tree/`), usually with `grammar.Grammar`. Either every character is
   accounted for, or the sentence gets no clauses. A clause holds what its own words say and no more: leave a party
   `SOMEONE` or `OBJECT` if it is unsaid, and say "this effect lasts..." or "+8 instead of +4" as a `Lasts`, `Alter` or
   `Change` of its own. Wrap a word that it does not know in `Tag`. What it understands and the tree cannot hold is
   `Lacking`. A sentence that fails may be tried again in other words (`japanese/restatements.py`).
3. It marks each sentence's `Bearing` by cue words, so that whatever rests on an unread sentence stays manual too, and
   its `blow`, the damage that is certain even if the rest is unread.
4. It lists the words that the text calls tags.

`passes/references.py` then names every party and spreads conditions, moments and durations over the clauses that share
them, and `passes/amendments.py` folds "this effect" and "instead" into the clauses that they are about. `lowering/`
writes the notation of docs/skills.md. Any of these raises `Unread` with a cause, such as the mechanism that is missing.
`reading.py` then leaves that sentence, and those that depend on it, as `manual` effects and starts again.
"""
