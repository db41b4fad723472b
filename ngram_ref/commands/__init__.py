"""The commands, one to a file. Each has `OPTIONS`, an `EXAMPLE` and `report(request)`."""

SUMMARIES = {
    "lab": "the lab: joint n-gram probabilities before and after add-one, and the next word",
    "tokenize": "the sentences and tokens that a model will see",
    "count": "tokens, types and n-gram counts, unpadded",
    "table": "the table of P(word | context)",
    "prob": "one P(word | context)",
    "score": "a sentence's probability, factor by factor",
    "predict": "the likeliest next words",
    "generate": "continue a text, or start a sentence",
    "perplexity": "evaluate a model on held-out text",
    "export": "write a model as an ARPA file",
    "check": "recompute golden files, and show what changed",
}
