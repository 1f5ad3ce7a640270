"""Checks of any code, C included, for all secrets: its timing, its stack and its manners.

They are the symbolic runs of `prove`, without a specification to compare with.
"""
