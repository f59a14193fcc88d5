"""Back ends compute a plan's units: `cpu` with the fast kernels, and `plain` from the plan's own definitions."""
