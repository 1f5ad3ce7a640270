"""Builds as files that stand alone."""
