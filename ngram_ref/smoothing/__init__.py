"""The estimators, a family to a file. Start with parts.py; catalogue.py names them all."""
