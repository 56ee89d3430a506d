"""The form of each kind of effect, by family."""
