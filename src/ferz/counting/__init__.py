"""Counting and listing solutions, and the answers that are built from counts.

    count, ranges, each     one number, a table of them, or one for each puzzle of a set
    up_to_limit             a count that stops at a limit, on a board of any size
    symmetry, by_square     counts that are broken down
    index, sample, picking  a solution by its place in the list, or at random
    listing/, estimating/   every solution; and what a count would cost and find
    status, merge, verify   what is asked of ledgers; `auditing` recomputes for `verify`
    totals                  the checks that a whole count must pass
    runner, checkpointing   hand a plan, its back end and its ledger to the engine, and add up
    backends, methods/      which worker computes a plan; and each method's plan and workers
    engine/, ledger/        the one loop and its pools; and the checkpoint file
    plan, worker, origin    what every plan and every worker have in common; and what computed a batch

A *job* is what is asked: a count or a list, of a puzzle. A *plan* is one way to cut a job up. Its smallest pieces are
*units*, and a fixed run of those is a *batch*, which is what is scheduled and recorded. A *worker* computes batches,
and a *back end* makes the worker for a plan. A *ledger* is the file of a job's finished batches. With each batch it has
the results of a few of its units, the *spots*, so that a spot check need not run the whole batch. A *part* is the
share of the batches that one machine takes. A *plain* search is simple backtracking, which checks the fast kernels.
"""
