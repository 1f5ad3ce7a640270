"""Proofs by symbolic execution of linked machine code. docs/proofs.md gives the method.

Values:     slices, algebra, sums, lookups, cones, words
Execution:  processor, processors/, symbolic_machine
Proofs:     claims, proving, mutants
"""
