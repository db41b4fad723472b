"""The ways in and out: the command line, `run` for Python, and golden files."""
