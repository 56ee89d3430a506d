"""The rules of a fight. Queries read the state, and resolution changes it."""
