"""The `glovebox` command and what stands behind it. CPython only."""
