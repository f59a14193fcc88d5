"""The lesson: textbook searches to watch (`explain`) and to measure (`compare`).

A *strategy*, in `strategies/`, is a search that yields an *event* (`events`) for everything that it does. A *story*
(`story`) turns each event into a *step*, with the `narrator`'s sentence, the queens and the counters. A story is shown
as text, as a `tree` and its `tree_picture`, as an `animation`, or as a web page (`page/`). `work` counts the squares
that each strategy tries, for `compare`.
"""
