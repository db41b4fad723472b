"""Read the sources of a model: text, token lists, NLTK's Brown, tables and ARPA files.

Only disk.py opens a file. The parsers take text.
"""
