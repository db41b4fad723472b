"""The words that may stand round an answer, and those that may change its meaning."""

import re

from ..core.errors import NgramError, quoted

# Next to a result, only these are passed over. Any other word makes the answer unclear.
HARMLESS = frozenset(
    """
    a about add add-one add-1 after all an and ans answer answers appears approx approximately are
    around as base be believe bigram bit bits by ca calculated circa class comes conditional count
    cross cross-entropy decimal entropy equal equals estimate exact exactly final finally for
    fraction get gets give given gives go goes got guess has hence here i i'd i'm is it it's its
    just laplace likeliest likely log logarithm logprob model most my nats nearly next number of
    one our out overall perp perplexity pp ppl pr predicted prediction predicts prob probability
    probable probably product remains result roughly round rounded rounds say sentence should
    simplified simplifies simply smoothed smoothing so solution stayed stays test text that that's
    the then therefore think this thus to total trigram unigram using value was we went which will
    with word works would
    bigrams different distinct n-grams occurrences times token tokens trigrams types unigrams words
    """.split()
)
# In a remark, any word may stand but these.
_RISKY = re.compile(
    r"""(?ix) \b(?:
        not|no|never|nope|cannot|\w+n't|or|either|vs|versus|but|instead|rather|except|unless|if
      | otherwise|else|maybe|perhaps|possibly|alternatively|might|could|wrong|incorrect|false
      | mistake|ignore|actually|wait|oops|sorry|meant|correction|between|least|max|min
      | minus|negative|half|double|squared|cubed|inverse|reciprocal|million|thousand
    )\b | [≠≤≥±]
    """
)
# These lead from a result to a remark on it.
_REMARK_OPENERS = (
    r"because|since|as|using|with|where|when|assuming|given that|after|from|by|via|due to|for|"
    r"under|including|counting|at|in"
)
_PRECISION = re.compile(
    r"(?i)(?:\b(?:rounded|correct) )?(?:\bto )?\b(?:\d|two|three|four) ?"
    r"(?:d\.? ?p|s\.? ?f|sig\w*\.?(?: (?:fig|dig)\w*)?|decimals?(?: places?)?|digits|places)\b\.?"
)
HOW_TO_WRITE_A_NUMBER = "Write one number, like 3/14, 0.214 or 21.4%."


class Unclear(NgramError):
    """We cannot tell for certain what an answer says. The message says why."""


def without_noise(text: str) -> str:
    """Drop what says nothing of the value: a note on the rounding, a smile, a closing mark."""
    text = _PRECISION.sub("", text)
    text = re.sub(r"(?i)(?<=\S),? (?:i think|hopefully|slightly|a bit|a little)\W*$", "", text)
    text = re.sub(r"[:;]-?[()D]$|[\u2705\u2713\u2714\ufe0f\U0001F300-\U0001FAFF]", "", text)
    return re.sub(r"\(\s*\)", "", text).strip()


def check_remark(remark: str) -> None:
    if word := _RISKY.search(remark):
        raise Unclear(f"The word {quoted(word[0])} may change what the answer means.")


def split_at_remark(text: str, opener_follows: str) -> tuple[str, str]:
    """Cut the text where a remark opens, just after something that `opener_follows` matches."""
    opener = re.search(rf"(?i)(?<={opener_follows}) (?:{_REMARK_OPENERS})\b", text)
    return (text[: opener.start()], text[opener.end() :]) if opener else (text, "")
