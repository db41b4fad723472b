"""The estimators, a family to a file. Start with step.py; catalogue.py names them all."""
