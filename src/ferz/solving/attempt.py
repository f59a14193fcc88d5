"""What every way of finding one solution has in common."""

from collections.abc import Generator, Sequence

Attempt = Generator[None, None, Sequence[int] | None]
"""It yields after each slice of work. It returns a solution's columns, or None once it has proved there is none."""
