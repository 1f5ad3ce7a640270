# The hardware of the AES extension. The Makefile includes this.

SYNTH_PACKAGES := yosys opensta qflow-tech-osu035
RTL_PACKAGES := $(SYNTH_PACKAGES) verilator g++

.PHONY: synth lint-rtl

synth:
	@scripts/install-packages $(SYNTH_PACKAGES)
	rtl/synth/synthesise build/synth

lint-rtl: | test-packages
	verilator --lint-only -Wall --top-module aes_extension rtl/*.v
