"""The state and its notation."""
