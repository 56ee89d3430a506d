"""Checks that every ruleset shares."""
