"""A result and a file's name in, the right kind of file out."""
