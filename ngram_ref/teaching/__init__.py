"""Tools for teaching: the working, the diagnosis of a number, and grading. The core needs none."""
