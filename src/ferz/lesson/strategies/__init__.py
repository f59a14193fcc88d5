"""The searches that `ferz explain` shows, written to be read. Each reports its steps as events.

`student/` has each of them again, under the same name, as a beginner would write it.
"""
