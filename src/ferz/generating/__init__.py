"""Setting puzzles: choosing clues that leave one solution, and judging how hard that is to find.

`supply.py` joins the parts. Each seed keeps its puzzles, so no choice here may depend on the time, or on the order in
which a search meets solutions.
"""
