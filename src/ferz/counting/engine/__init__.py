"""The engine: take a plan, leave out what the ledger has, run the rest on a pool, record, and add up."""
