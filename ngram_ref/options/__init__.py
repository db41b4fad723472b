"""Options as people type them, on the command line or in an assignment, and what they mean."""
