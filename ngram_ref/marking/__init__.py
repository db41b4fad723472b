"""Reading an answer, marking it, finding the cause of a wrong one, and checking code."""
