"""From lines to entries. `lines.py` says what one line is, and `tokenizer.py` follows brackets from line to line."""
