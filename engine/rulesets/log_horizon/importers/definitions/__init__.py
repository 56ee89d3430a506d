"""Checked definitions: the effects of texts that are one of a kind, found by a fingerprint of the text."""
