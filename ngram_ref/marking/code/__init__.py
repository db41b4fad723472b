"""Checking a student's function against the reference."""
