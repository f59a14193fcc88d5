"""The checkpoint file: a job, its plan, and the batches that are finished. docs/ledger.md gives the format."""
