"""Readers of ADNI's tables. docs/adni.md says what is assumed of each."""
