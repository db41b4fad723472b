"""Each job beside its peer, in fresh processes. Run: python -m benchmarks CORPUS"""
