import random
import re
import textwrap
import zlib
from urllib.parse import quote

import pytest

import devils_widget as dw

OWN_RULES = dw.GAMES["indian"].replace(name="Zoë's <game>", redeals=12, base=None, draw=2)
POSITION = dw.deal("canfield", 5)


def signed(code):
    return f"{code}-{zlib.crc32(code.encode()):08x}"


@pytest.mark.parametrize("rules", [*dw.GAMES.values(), OWN_RULES], ids=lambda rules: rules.name)
def test_a_code_gives_back_the_position_and_its_rules(rules):
    position, choose = dw.deal(rules, 3), random.Random(1).choice
    for step in range(120):
        if step % 20 == 0:
            read = dw.Position.from_code(position.code)
            assert (str(read), read.rules, read.rules.name) == (str(position), rules, rules.name)
            assert re.fullmatch("[a-zA-Z0-9-]+", quote(position.code))
        if moves := position.legal_moves():
            position = position.play(choose(moves))


def test_a_code_keeps_its_meaning():
    text = "base: 5\nt1: [2C] KS\nt3: TH\nf: 6D\nw: AC\nredeals: 10\nstock: rest"
    own = dw.Position.parse(OWN_RULES.replace(decks=1), text)
    code = (
        "dw1-rules-5wjdwdwcgaiall4clzb6giuezzbbzbepuk232qgemjf74kcfss53hzawjbuupi6xxsmrd2"
        "odwc4kiw7lhj3pxmr3hukz2yiq3c7qx3gbucjbhjqgpoo6ckihuvdygb3zdzbjvyxkxa3evuffkrpzzb"
        "6sy2fmk3h2h7uhprkugsb5qrhu65gbg3dpsa4tbsjpqf7psaq-b1Z00J00000000e6s2cdefghijklmN"
        "OPQRSTUVWXYABCDEFGHIKLMnopqtuvwxyz4a5ba7-496c37de"
    )
    assert dw.Position.from_code(code) == own
    assert POSITION.code == (
        "dw1-canfield-r0P0Q0c0a6A2UoYdIOpeNiMqb3WgnVXlfFsJjBaDyZvhLRtkKHGxTwuSEzCm4-6492e72a"
    )


@pytest.mark.parametrize(
    "text",
    [
        f"Try this: {POSITION.code}. It is hard - a-decade00 old!",
        f"https://example.org/play?position={POSITION.code}&x=1",
        f"`{POSITION.code}`",
        "D" + POSITION.code[1:],
        textwrap.fill(POSITION.code, 30, initial_indent="> ", subsequent_indent="> "),
        POSITION.code.encode("utf-16"),
    ],
)
def test_a_code_survives_being_sent(text):
    assert dw.Position.from_code(text) == dw.Position.parse("canfield", text) == POSITION


def test_every_slip_of_one_character_and_every_cut_is_refused():
    code = POSITION.code
    for index in range(2, len(code)):
        start, end = code[:index], code[index + 1 :]
        for damaged in (start, start + end, start + ("y" if code[index] == "x" else "x") + end):
            with pytest.raises(dw.PositionError):
                dw.Position.from_code(damaged)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (POSITION.code.lower(), "mistyped or cut short"),
        (f"{POSITION.code}\n{POSITION.code}", "2 codes"),
        (signed("dw2-canfield-a0"), "version 2"),
        (signed("dw1-spider-a0"), "'spider', which this release does not know"),
        (signed("dw1-canfield-a9"), "Upgrade"),
        (signed("dw1-rules-1-a0"), "damaged"),
        (dw.deal("rainbow", 1).code, "The code is for Rainbow, not Canfield"),
    ],
)
def test_a_code_that_cannot_be_read_says_why(text, message):
    with pytest.raises(dw.PositionError, match=message):
        dw.Position.parse("canfield", text)
