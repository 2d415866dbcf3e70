"""The words in a class list that are not names, in the languages that we print."""

import re

from hedgerow.support.tables import plain

_PUPIL = (
    "pupil|student|child|children|learner|kid|participant|schuler|schulerin|schulerinnen|kind"
    "|kinder|kindes|leerder|leerling|zak|zaka|zaci|dite|deti|ditete|alumno|alumna|estudiante"
    "|eleve|enfant|მოსწავლე|მოსწავლის"
)
_OFFICIAL = "(legal |preferred |chosen |official )?"
_FIRST_NAME = (
    "(first|given|christian|fore|preferred|nick) ?name|first|vornamen?|rufname|voornaam|voorname"
    "|noemnaam|krestni jmeno|prenom( usuel)?"
)
_PLAINLY_SURNAME = (
    "(sur|last|family) ?name|nachname|familienname|prijmeni|apellido|nom (de famille|d usage)|გვარი"
)
_SURNAME = f"{_PLAINLY_SURNAME}|van|nom"
_NAME = "(full |display |volle |cele )?(namen?|naam|jmeno|jmena|nombre|nom|სახელი)( completo?)?"
_BOYS_OR_GIRLS = (
    "boys|girls|jungen|madchen|seuns|dogters|meisies|chlapci|divky|ninos|ninas|garcons|filles"
)
_AND = " (and |und |en |a |y |et |და )?"
_BOTH_NAMES = (
    f"({_NAME}|{_FIRST_NAME}|vor)s?{_AND}({_SURNAME})|({_SURNAME})s?{_AND}({_NAME}|{_FIRST_NAME})"
    f"|({_NAME}){_AND}({_FIRST_NAME})"
)


def _of_a_pupil(words: str) -> str:
    before = f"(({_PUPIL})s? (s )?)?{_OFFICIAL}"
    return f"{before}({words})s?( (of |of the |des |der |del |de |de l |van )?({_PUPIL})s?)?"


# The most fitting come first.
_HEADINGS = [
    re.compile(pattern)
    for pattern in (
        _of_a_pupil(_FIRST_NAME),
        _of_a_pupil(f"{_NAME}|{_BOTH_NAMES}"),
        _BOYS_OR_GIRLS,
        f"({_PUPIL})s?( in| innen)?|class ?list|klassenliste|namensliste|klaslys",
        _of_a_pupil(_PLAINLY_SURNAME),
    )
]
_TITLE_WORDS = re.compile(
    rf"\b({_PUPIL}|class|grade|year|group|room|form|list|register|roster|school|term|name|klasse"
    r"|liste|gruppe|schule|graad|skool|trida|tridy|seznam|skola|clase|grado|grupo|curso|lista"
    r"|classe|groupe|ecole|annee|niveau|კლასი|სია)s?\b"
)
_WORDS_IN_A_TITLE = 3  # with fewer and no digit, a title's word may be somebody's name
_OTHER_TITLES = re.compile(r":$|^#|^\d|\b(19|20)\d\d\b|^klas \d", re.IGNORECASE)
_FRENCH_CLASS = re.compile(r"c[em] ?[12]\b|cp( [a-z]| ce1)?$")  # CE1, CM2 B, CP
_TOTAL = re.compile(
    r"(grand |sub)?(totals?|totaal|summe|gesamt|insgesamt|anzahl|celkem|pocet|სულ"
    r"|effectif|nombre d)"
    rf"( (\d+|{_PUPIL})s?)*|\d+ ({_PUPIL})s?|points possible"
)
_FOOTER = re.compile(r"(page|printed|exported|seite|strana|pagina|bladsy|imprime) .*\d.*")
_GROWN_UP = re.compile(
    r"\b(parent|guardian|mother|father|contact|eltern|mutter|vater|ouer|rodic|matka|otec|madre"
    r"|padre|tutor|mere\b|pere\b|responsable|tuteur)"
)
_ABOUT_A_PUPIL = re.compile(
    "age|class|grade|gender|sex|alter|klasse|vek|trida|edad|ouderdom|classe|sexe|niveau"
)


def heading_rank(cell: str) -> int | None:
    """How well a heading promises names, with 0 the best; None if it does not."""
    words = plain(cell)
    return next((rank for rank, one in enumerate(_HEADINGS) if one.fullmatch(words)), None)


def is_title(line: str) -> bool:
    words = plain(line)
    is_more_than_a_name = re.search(r"\d", words) or len(words.split()) >= _WORDS_IN_A_TITLE
    has_a_title_word = is_more_than_a_name and _TITLE_WORDS.search(words)
    return bool(has_a_title_word or _OTHER_TITLES.search(line) or _FRENCH_CLASS.match(words))


def is_divider(line: str) -> bool:
    """Whether a line among the names begins a new group, or ends a page."""
    words = plain(line)
    names_a_group = (_TITLE_WORDS.match(words) and re.search(r"\d", words)) or _FRENCH_CLASS.match(
        words
    )
    return bool(names_a_group or _FOOTER.fullmatch(words) or heading_rank(line) is not None)


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(plain(cell)))


def head_the_same(heading: str, other: str) -> bool:
    """Whether two headings stand over blocks of one list."""
    both = plain(heading), plain(other)
    return both[0] == both[1] or all(re.fullmatch(_BOYS_OR_GIRLS, one) for one in both)


def is_about_a_grown_up(heading: str) -> bool:
    return bool(_GROWN_UP.search(plain(heading)))


def is_about_a_pupil(cell: str) -> bool:
    """Whether a cell is a heading such as Age."""
    return bool(_ABOUT_A_PUPIL.fullmatch(plain(cell)))
