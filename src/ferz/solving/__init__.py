"""Ways to find solutions, and to survey those that others have found."""
