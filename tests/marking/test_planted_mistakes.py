"""Measures the diagnosis. `PLANTED=5000 pytest -s` on this file prints a large run's figures."""

import os
import re
import shlex
from collections import Counter

from simulated_student import attempt, written

from support import report, write

SIZE = int(os.environ.get("PLANTED", "100"))
FIRST_SEED = int(os.environ.get("PLANTED_SEED", "0"))


def command(question):
    write("corpus.txt", "".join(" ".join(words) + "\n" for words in question.corpus))
    method, text = question.method, " ".join(question.words)
    line = f"{question.kind} corpus.txt --smoothing {method.estimator} --order {method.order}"
    if question.kind == "prob":
        context, word = question.words
        return f"{line} --word {word} --after {context}"
    if question.kind == "score":
        return f"{line} --sentence '{text}'"
    if question.kind == "perplexity":
        return f"{line} --test {write('test.txt', text)}"
    return f"{line} --words {text}"


def hand_in(line, question, answers):
    """Return whether the answers are right, the causes, and whether we say "may"."""
    if question.kind != "table":
        found = report(line, "--got", answers[0])["diagnosis"]
        return found["correct"], found["matches"], found["ambiguous"]
    rows = [f"{a} {b},{answer}\n" for (a, b), answer in zip(question.pairs(), answers)]
    write("sheet.csv", "ngram,probability\n" + "".join(rows))
    grade = report(line, "--answers", "sheet.csv")["grade"]
    return not grade["wrong"], grade["explained_by"], "ambiguous" in grade


def measure(seeds):
    tally, misses = Counter(), []
    for seed in seeds:
        question, mistake, answers = attempt(seed)
        line = command(question)
        right = [written(value, 9) for value in question.answers(question.method)]
        assert hand_in(line, question, right)[0], seed
        is_right, causes, is_hedged = hand_in(line, question, answers)
        if is_right:  # the mistake is lost in the rounding
            continue
        for cause in causes:
            if "flags" in cause and question.kind != "table":
                flagged = f"{line} {shlex.join(cause['flags'])}"
                assert hand_in(flagged, question, answers)[0], (seed, cause)
        first = causes[0]["explanation"] if causes else ""
        is_planted = bool(re.match(mistake.told_by, first))
        is_fact = bool(causes) and not is_hedged
        sort = "common" if mistake.is_common else "rare"
        if mistake.name == "arbitrary":
            sort = "arbitrary"
        tally[sort] += 1
        tally[f"{sort} named first"] += is_planted
        tally[f"{sort} as fact"] += is_fact
        tally["facts"] += is_fact
        tally["true facts"] += is_fact and is_planted
        if not is_planted and (is_fact or mistake.is_common):
            misses.append((is_fact, mistake.name, seed, line[:40], answers[:3], first[:60]))
    return tally, misses


def test_facts_are_the_planted_mistakes_and_common_ones_come_first():
    tally, misses = measure(range(FIRST_SEED, FIRST_SEED + SIZE))
    print(*sorted(misses), *sorted(tally.items()), sep="\n")
    assert tally["true facts"] >= 0.99 * tally["facts"]
    assert tally["common named first"] >= 0.9 * tally["common"]
    assert tally["facts"] >= 0.5 * tally["common"]  # saying "may" of everything is no answer
