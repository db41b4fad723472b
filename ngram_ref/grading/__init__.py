"""Marks a whole class: from what was handed in, to the grade book."""
