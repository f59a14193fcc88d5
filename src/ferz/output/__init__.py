"""Writing a result to the kind of file that its name asks for.

- `kinds.py` maps an extension to a kind of file, and to a format of boards.
- `destination.py` opens an output, and writes text, a result or a drawing to it.
- `records.py` turns results into JSON and tables.
- `convert.py` and `draw.py` hold the public functions that rewrite boards and draw one.
"""
