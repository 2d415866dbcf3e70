"""Teachers' tables of questions, as people save them."""

import pytest

import hedgerow
from hedgerow.drawing.teaching.quiz import QUIZ

EXPECTED = [("0,5 + 1", "1,5", ("0,6", "6")), ("🍎🍎, or; “two”?", "2", ("3",))]
FIRST, SECOND = (f'"{text}"' for text, _, _ in EXPECTED)


def read(text):
    return list(QUIZ.parse(text.encode()).questions)


@pytest.mark.parametrize(
    "text",
    [
        f"0,5 + 1;1,5;0,6;6\n{SECOND};2;3",
        f'{FIRST},"1,5","0,6",6\r\n\r\n,,,\r\n{SECOND},2,3,\r\n',
        "0,5 + 1\t1,5\t0,6\t6\n🍎🍎, or; “two”?\t2\t3",
        f"\ufeffsep=;\nWeek 3, sums;;;\n\nFrage;Richtig;Falsch 1;Falsch 2\n"
        f"{FIRST};1,5;0,6;6\n{SECOND};2;;3",
        f"Sums\n1.;0,5 + 1;1,5;0,6;6\n2.;{SECOND};2;3",
        f";0,5 + 1;1,5;0,6;6\n;{SECOND};2;3",
        f"Topic;Incorrect;Wrong;Correct answer;Question\nx;0,6;6;1,5;{FIRST}\ny;3;;2;{SECOND}",
        f"Card;Answer;Wrong answers\n{FIRST};1,5;0,6;6\n{SECOND};2;3",
        f"Question;A;B;C;Answer\n{FIRST};0,6;1,5;6;b\n{SECOND};2;3;;A",
        f"Question;A;B;C;Answer\n{FIRST};0,6;1,5;6;1,5\n{SECOND};2;3;;2",
        f"Question;Answer 1;Answer 2;Answer 3;Correct\n{FIRST};0,6;1,5;6;2\n{SECOND};2;3;;1",
        f"Question;Bonne réponse;Mauvaise réponse\n{FIRST};1,5;0,6;6\n{SECOND};2;3",
        f"Mauvaise réponse 1;Mauvaise réponse 2;Énoncé;Bonne réponse\n"
        f"0,6;6;{FIRST};1,5\n3;;{SECOND};2",
        f"Calcul;Faux;Réponse fausse;Juste\n{FIRST};0,6;6;1,5\n{SECOND};3;;2",
        f"Carte;Bonne réponse;Mauvaises réponses\n{FIRST};1,5;0,6;6\n{SECOND};2;3",
        f"Question;Réponse A;Réponse B;Choix C;Bonne réponse\n{FIRST};0,6;1,5;6;B\n{SECOND};2;3;;A",
        f"Question;A;B;C;Answer\n{FIRST};0,6;1,5;6;Option B\n{SECOND};2;3;;Option A",
        f"Question;A;B;C;Answer\n{FIRST};0,6;1,5;6;B) 1,5\n{SECOND};2;3;;(a)",
        f"Sure; here it is:\n\n```csv\n0,5 + 1;1,5;0,6;6\n{SECOND};2;3\n```\nMore; or not?",
        f"0,5 + 1;1,5;0,6;6\n{SECOND};2;3\n```",
        "Here:\n| Question | Answer | Wrong 1 | Wrong 2 |\n|---|:-:|---|---|\n"
        "| 0,5 + 1 | **1,5** | 0,6 | 6 |\n| 🍎🍎, or; “two”? | 2 | 3 | |\n\nEnjoy!",
    ],
)
def test_as_people_save_them(text):
    assert read(text) == EXPECTED


def test_answers_that_look_like_headings():
    rows = "Salt water is a,solution,gas\nIce is hot,wrong,right"
    assert [one.right for one in read(rows)] == ["solution", "wrong"]


def test_a_question_keeps_its_no_break_spaces():
    assert read("La  moitié de 1\xa0000\u202f?;500;50")[0].text == "La moitié de 1\xa0000\u202f?"


def test_without_wrong_answers_the_others_serve():
    found = read("dog,Hund\ncat,Katze\nhound,Hund\ndog,Köter")
    assert [one.wrong for one in found[:2]] == [("Katze",), ("Hund", "Köter")]


def test_one_question_with_one_wrong_answer_serves_every_fork():
    assert hedgerow.generate(5, grid="hex", algorithm="prim", seed=1).render("svg", quiz=b"1+1,2,3")


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "no questions"),
        ("Question,Answer\n", "no questions"),
        ("one\ntwo", "no questions"),
        ("1+1,2", "needs a wrong answer"),
        ("Why?\n1+1,2,3\n2+2,4,5", "line 1 needs both"),
        ("1+1,2,3\n2+2,,5", "line 2 needs both"),
        ("1+1,2,3\n2+2,4,4", "line 2 has '4' as both"),
        ("0,5 + 1,1,5,2", "line 1 seems to have commas"),
        ("Question,Answer,Wrong 1\n1+1,2,3\nHalf of 3?,1,5,2", "line 3 .* more columns"),
        ("Question,A,B\n1+1,2,3", "which column is right"),
        ("Pytanie,Wynik\n1+1,2\n2+2,4", "line 1 may be headings"),
        ("Word,Opposite\nhot,cold\nup,down", "line 1 may be headings"),
        ("Question,Answer,Wrong\nWhich is bigger, 3 or 5?,5,3", "line 2 .* comma in its question"),
        ("Question,A,B,Answer\nx?,p,q,B\ny?,p,q,a\nz?,p,q,D", "line 4 .* none of its choices"),
        ('1+1,2,3\n"2+2,4,5', "line 2 .* stray quotation"),
        (f"{'x' * 301},a,b", "line 1 has more than 300"),
    ],
)
def test_unclear_files_are_refused(text, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_encodings_get_the_advice_that_a_class_list_does(encoding):
    with pytest.raises(hedgerow.MazeError, match="CSV UTF-8"):
        QUIZ.parse("Zürich?,ja,nein".encode(encoding))


def test_a_choice_may_be_named_in_one_row_and_written_out_in_the_next():
    text = "Question,A,B,Answer\nBig?,Mars,Jupiter,B\nRed?,Mars,Earth,mars"
    assert read(text) == [("Big?", "Jupiter", ("Mars",)), ("Red?", "Mars", ("Earth",))]


def test_an_equal_number_is_never_borrowed_as_a_wrong_answer():
    assert read("a;0,5\nb;1/2\nc;0.50\nd;3")[0].wrong == ("3",)


def test_a_column_of_mistakes_holds_wrong_answers():
    assert read("Sum,Result,Mistake\n2+2,4,5\n3+3,6,7")[0].wrong == ("5",)
