"""Lists: their solutions in order, their text, and their files."""
