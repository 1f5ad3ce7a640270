"""The Dunnock workbench: builds the library, runs it on simulated chips, and reports the cost."""

__version__ = "0.1.0"
