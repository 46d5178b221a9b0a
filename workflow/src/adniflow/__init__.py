"""Four published ADNI studies, rerun beside validated versions of each."""
