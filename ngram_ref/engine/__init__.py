"""The same counts and scores, fast. You need not read this folder to understand the package.

It stands behind counts.py and model.py as CPython's _heapq stands behind heapq.py. Only a large
corpus imports it, and nothing outside it sees a packed key, a shard or a second process.
"""
