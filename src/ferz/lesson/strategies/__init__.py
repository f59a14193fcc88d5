"""The searches that `ferz explain` shows. They are written to be read, not to be fast.

To add one, write a module here that defines a `STRATEGY`, as `fewest` does, and name it in `registry`. Each module
holds its search twice: as a generator of events, and as the plain code that the web page shows to a student.
"""
