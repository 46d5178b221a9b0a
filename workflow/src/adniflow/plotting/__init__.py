"""One plot style, and the plot types that studies share."""
