"""What models come from: text, token lists, NLTK's Brown, tables and ARPA files."""
