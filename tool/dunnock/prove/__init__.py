"""Proofs by symbolic execution of linked machine code. docs/proofs.md gives the method.

Values:     slices, algebra, sums, lookups, cones, values, words
Execution:  memory, processor, processors/, lockstep, stand_ins, symbolic_machine
Proofs:     findings, claims/, proving, builds
"""
