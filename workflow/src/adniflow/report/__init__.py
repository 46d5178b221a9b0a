"""The HTML report, built from result tables and figures alone."""
