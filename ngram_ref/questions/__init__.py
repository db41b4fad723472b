"""A file for each kind of question. Start with question.py; kinds.py lists them all."""
