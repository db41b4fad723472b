"""The estimators, a family to a file. Start with estimator.py; smoothing.py lists them all."""
