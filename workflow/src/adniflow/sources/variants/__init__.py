"""From VCFs and their annotation to the carriers of qualifying variants."""
