"""What questions share: the working, the rules in words, remarks, and common mistakes."""
