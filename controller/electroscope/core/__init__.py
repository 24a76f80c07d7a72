"""Logic with no I/O: errors, records, the journal, schemas and verdicts."""
