"""Reading and writing tables, and the one error type for bad input."""
