"""An invented cohort with planted effects. No value in it describes a person."""
