"""The engine: one loop that runs batches on a pool. It knows no method and no back end by name.

loop                       hands out tasks, and gives their outcomes
pace                       how large a task is
pools, executors, dask     where tasks run: on threads, in other processes, or on a cluster
"""
