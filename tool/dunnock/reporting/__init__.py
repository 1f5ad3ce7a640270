"""The tables and plots of the manual."""
