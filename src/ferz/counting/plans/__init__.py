"""Plans: the ways to cut a job into units, and its units into batches. They are mathematics, and compute nothing.

Ledgers on users' disks depend on them, so a released plan is frozen: no unit changes, nor their order, nor a batch's
bounds. A change is a new version, in a new module, beside the old one. docs/ledger.md describes each plan.
"""
