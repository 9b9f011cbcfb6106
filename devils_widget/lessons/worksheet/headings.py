"""What the heading of a column says about it."""

import re
from collections.abc import Callable


def _says(pattern: str) -> Callable[[str], bool]:
    """A test of a heading's words, in lower case and with a space between each two."""
    compiled = re.compile(pattern)
    return lambda heading: bool(compiled.search(_words(heading)))


def _words(heading: str) -> str:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", heading[:200])  # firstName, Puzzle1
    return " ".join(re.findall(r"[^\W_]+", parted.casefold()))


_EXERCISE = "(?:puzzle|exercise)"
_QUESTION = f"(?:{_EXERCISE}|question|problem|task|item)"
_ANSWER = "(?:answers?|responses?|moves?|solutions?)"
_GIVEN = "(first|given) ?name|forename|vorname|förnamn|fornavn|voornaam|pr[eé]nom|nombre|имя"
_FAMILY = "(last|family) ?name|(sur|nach)name|efternamn|etternavn|achternaam|nom|apellidos?|фамилия"
_OF_OTHERS = "teacher|tutor|class|course|school|section|quiz|file|user|login"
_OF_THE_KEY = "right|correct|model|expected|sample|example|official|teacher( s)?"
_A_LIMIT = re.compile(r"(?i)(?:[(:,]|\bin|\bwithin|\s-)\s*\d+ moves?\b")
# In order of trust: a form's "2. Puzzle 1" is its second question, and the sheet's first puzzle.
_NUMBERS = [
    re.compile(rf"\b{_EXERCISE} (?:no |number )?(\d{{1,3}})\b"),
    re.compile(rf"\b(?:{_QUESTION}|{_ANSWER}|ex|q|p|no|number) ?(?:id |to |for )?(\d{{1,3}})\b"),
    re.compile(r"^(?:[^\W\d]+ )?(\d{1,3})(?: 0+)?$"),
    re.compile(r"^(\d{1,3}) (?!moves?\b)\D"),
]

is_a_name = _says(rf"\b(\w*(name|namn|navn|naam)|names|nome|氏名|名前|{_GIVEN}|{_FAMILY})\b")
is_a_given_name = _says(rf"\b({_GIVEN})\b")
is_a_family_name = _says(rf"\b({_FAMILY})\b")
is_another_name = _says(rf"\b({_OF_OTHERS})( s)? ?name")
is_a_student = _says(r"\b(student|pupil|learner|team|who)\b")
is_an_id = _says(
    r"^((your|student|pupil|user|sis|sis user|login|candidate|roll) ?(id|number|no)|id( number)?"
    r"|user ?name|login)$"
)
is_a_group = _says(r"^(your )?(class|section|group|period|form)$")
is_an_attempt = _says(r"^attempt( number)?$")
is_an_exercise = _says(rf"^{_QUESTION}( (id|number|no|title))?$")
is_a_question = _says(r"^(question|prompt)\b")
is_an_answer = _says(rf"\b{_ANSWER}\b")
is_a_response = _says(rf"^(responses?|(your|student( s)?) {_ANSWER})\b")
is_the_teachers = _says(
    rf"^(\w+ ){{0,2}}({_OF_THE_KEY}) {_ANSWER}( \w+){{0,3}}$"
    r"|^(feedback|points)\b|\bfeedback$"
    r"|^(\w+ ){0,2}(feedback|comments?|key|hint|notes?)( \d+)?$"
)
"""Such a column holds no student's answer, even if it holds moves."""
is_an_email = _says(r"\be ?mail( address)?$")
is_a_total = _says(r"^((overall|group|class|grand) )?(totals?|sum|average|mean)$")
"""Of the name in a row."""
is_a_timestamp = _says(r"^timestamp$")


def number_in(heading: str) -> int | None:
    words = _words(_A_LIMIT.sub("", heading))
    return next((int(found[1]) for each in _NUMBERS if (found := each.search(words))), None)
