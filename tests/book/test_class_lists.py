import pytest

import hedgerow
from hedgerow.book import names

BOTH = ("Anna", "Max")


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Anna 2\nAnna 1\nMax", ("Anna 2", "Anna 1", "Max")),
        ("Anna List\nKlas", ("Anna List", "Klas")),
        ("Name,Name\nAnna,Tom\nMax,\n", ("Anna", "Max", "Tom")),
        ("Full name\nAnna Novak\nMax Roth", ("Anna Novak", "Max Roth")),
        ("Příjmení a jméno\nMalá Eva", ("Malá Eva",)),
        ("Name;Notes\nAnna;reads, writes, draws\nMax;shy, kind, quiet", BOTH),
        ('Name,Notes\nAnna,"one; two\nthree"\n"Max" ,x', BOTH),
        ('Pupil\n"Novak, Anna"\nMax', ("Novak, Anna", "Max")),
        ("Č.\tJméno\tPříjmení\n1\tAnna\tNová\n2\tMax\tMalý\nCelkem\t2", BOTH),
        ("1\tAnna\tNová\t3.B\tdívka\n2\tMax\tMalý\t3.B\tchlapec", BOTH),
        ("1\tAnna\tNová\t3.B\tdívka", ("Anna",)),
        ("sep=;\rKlasse 3b;;\r;;\rName;Vorname;Ort\rRoth;Anna;Ulm\rLi;Max;Ulm\r", BOTH),
        ("Student,Parent name,STUDENT_NAME\n17,Jo,Anna\n18,Bo,Max", BOTH),
        ("Mrs Smith's class\n\nAnna,,\nMax,,\nTotal: 2", BOTH),
        ("Sunflowers\n1. Anna\n2) Max\n3.", BOTH),
        ("Name,Age\nAnna,7\nName,Age\nMax,8", BOTH),
        ("Anna,anna@example.org\nMax,max@example.org", BOTH),
        ("Anna, Max", BOTH),
        ("2027", ("2027",)),
        ("Legal Surname,Preferred Forename\nLi,Anna\nWu,Max", BOTH),
        ("Anna\nMax\nName\nZoe", (*BOTH, "Zoe")),
        ("Sunflowers\nName\nAnna\nMax", BOTH),
        ("First name,Surname\nAnna,Li\n\nSurname,First name\nWu,Max", BOTH),
        ("1. Anna  3. Zoe\n2. Max", ("Anna", "Zoe", "Max")),
        ("1,F,Anna,Li\n2,M,Max,Wu", BOTH),
        ("First name,Parent,First name\nAnna,Mother,Sue\nMax,Father,Bob", BOTH),
        ("Group 1\nAnna\nGroup 2\nMax\n2 pupils\nPage 1 of 2", BOTH),
        ("Class 3A\nName,Age\nAnna,7\n\nClass 3B\nName,Age\nMax,7", BOTH),
        ("Girls\tBoys\nAnna\tMax", BOTH),
        ("Name   Age   Class\nAnna   7   3B\nMax   8   3B", BOTH),
        ("| Name | Age |\n|---|---|\n| Anna | 7 |\n| Max | 8 |", BOTH),
        ("Anna <a@example.org>; Max <m@example.org>", BOTH),
        ("a) Anna، b) Max", BOTH),
        ("Nom;Prénom\nMartin;Anna\nPetit;Max", BOTH),
        ("Nom\nAnna\nMax", BOTH),
        ("Élève;Âge\nAnna;7\nMax;8\nEffectif\xa0: 2", BOTH),
        ("Nom de l’élève;Prénom de l’élève\nMartin;Anna\nPetit;Max", BOTH),
        ("Nom d'usage;Prénom usuel\nMartin;Anna\nPetit;Max", BOTH),
        ("Nom de famille;Enfant\nMartin;Anna\nPetit;Max", BOTH),
        ("Prénom et nom\nAnna Martin", ("Anna Martin",)),
        ("Noms et prénoms\nMartin Anna", ("Martin Anna",)),
        ("École Jules Ferry\nCE1\nAnna\nCM2 B\nMax\nNombre d’élèves : 2", BOTH),
        ("Groupe 1\nAnna\nGroupe 2\nMax\nImprimé le 3 mai", BOTH),
        ("Filles;Garçons\nAnna;Max", BOTH),
        ("Prénom;Responsable;Prénom\nAnna;Mère;Léa\nMax;Père;Luc", BOTH),
    ],
)
def test_every_pupil_is_found(text, expected):
    assert names.read(text).names == expected


@pytest.mark.parametrize(
    "text, message",
    [
        ('Name\n"Anna\nMax\nEva\n', "line 2.*quotation mark"),
        ('Name\nEva\n"Anna\nMax"\n', "line 3.*quotation mark"),
        ('Name,Notes\nAnna,"shy\nMax,x\nEva,"kind"', "line 2.*quotation mark"),
        ("Name,Anna,Max\nAge,7,8", "a column for each pupil"),
        ("Prénom;Anna;Max\nClasse;CP;CP", "a column for each pupil"),
        ("Anna\tTom\nMax\tLea", "line 1.*several columns"),
        ("1;Anna;3;Tom\n2;Max;4;Lea", "several columns"),
        ("Name,Age\nNovak, Anna,Tom,7", "line 2.*more columns"),
        ("Anna\n" + "x" * 99, "line 2.*too long"),
        ("Name,Age\n\n", "no names"),
    ],
)
def test_an_unclear_list_is_refused_with_its_line(text, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        names.read(text)


def test_the_command_says_what_it_read_and_left(run, tmp_path):
    (tmp_path / "c.csv").write_text("Class 3B\nSurname,First name\nLi,Al\nWu,\nRoth,Bo\n")
    sheets = ("book", "--layout", "worksheet", "--grid", "square", "-o", "s.pdf")
    assert run(*sheets, "--names", "c.csv").stderr.splitlines()[:3] == [
        "Read 2 names from column 2 (First name).",
        "Columns left out: 1 (Surname).",
        "Lines left out: 1 (Class 3B), 4 (Wu).",
    ]


def test_a_book_too_has_room_for_every_name():
    with pytest.raises(hedgerow.MazeError, match="3 names"):
        hedgerow.make_book("b.pdf", names=b"Al\nBo\nCy", count=2)
