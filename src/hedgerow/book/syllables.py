"""Where a name may take a hyphen.

A name's language is unknown, so no dictionary applies. The rule is one that most alphabets share:
a syllable begins with the last consonant before its vowel, or with a pair that is said as one.
"""

import re
import unicodedata
from itertools import pairwise

from hedgerow.support.fonts import typesetting

_VOWELS = "aeiouyæøœıə" + "αεηιουω" + "аеиоуыэюяіє" + "აეიოუ"
_CONSONANTS_WITH_A_VOWEL_S_SHAPE = "й"
_ONSET = re.compile(
    "(sch[lmnrw]?|[cpt]hr?|[gksz]h|ck|[crs]z|[bcfgkp][lr]|[dt]r"
    "|[βγκπφχ][λρ]|[δθτ]ρ|[бгкпф][лр]|[дт]р|.[ьъ]|.)$"
)
_FEWEST_LETTERS = 2  # before the first break, and after the last


def of(word: str) -> list[str]:
    """A word's syllables. In a script whose vowels are not known here, each letter is one."""
    letters = typesetting.clusters(word)
    plain = "".join(map(_without_accents, letters))
    if any(letter in _VOWELS for letter in plain):
        between_vowels = re.finditer(f"(?<=[{_VOWELS}])[^{_VOWELS}]+(?=[{_VOWELS}])", plain)
        breaks = [run.end() - _onset_length(run[0]) for run in between_vowels]
    else:
        breaks = list(range(len(letters)))
    last = len(plain.rstrip(" -")) - _FEWEST_LETTERS
    breaks = [place for place in breaks if _FEWEST_LETTERS <= place <= last]
    return ["".join(letters[first:end]) for first, end in pairwise([0, *breaks, len(letters)])]


def _without_accents(letter: str) -> str:
    letter = unicodedata.normalize("NFC", letter.lower())[0]
    if letter in _CONSONANTS_WITH_A_VOWEL_S_SHAPE:
        return letter
    return unicodedata.normalize("NFD", letter)[0]


def _onset_length(consonants: str) -> int:
    """How many of the consonants between two vowels go with the second."""
    onset = _ONSET.search(consonants)
    return len(onset[0]) if onset else 0
