"""For each unsound shortcut, a small game and a position in which it misses the win."""

WITNESSES = {
    "safe by its own suit alone": (
        "demons, three piles",
        """
        base: A
        t1: JD KC JS
        t2: TC 8S TD
        t3: KS QD KH 6S
        f: rest
        r: QS JC TS
        stock: KD 7S QC
        w: 9C 9S
        """,
    ),
    "never reverse the last move": (
        "demons_and_thieves",
        """
        base: 9
        t1: 5D 6D
        t2: 8S 4D 8D
        f: rest
        r: 3D 5S
        stock: 7D 7S
        w: 2D 6S
        redeals: 1
        """,
    ),
    "always play to a foundation": (
        "limited",
        """
        t1: JS JD KS
        t2: KD KH QD
        f: rest
        stock: QH KD
        w: QS QD
        """,
    ),
    "never move a whole pile to a space": (
        "demons, three piles",
        """
        base: 3
        t1: AS 2D AD
        t2: JC 2C KC KS
        t3: AD KD 2D QD TC
        f: rest
        r: QS 2S AC QC
        w: JS JD KD
        """,
    ),
    "safe with its twin one behind": (
        "forty_devils",
        """
        t1: QC QH KD KC
        t2: JD TD KH
        t3: KC TC
        f: rest
        stock: QC QD
        w: JC
        """,
    ),
    "always play a base card": (
        "demons, three piles",
        """
        base: 8
        t1: 7D 8D
        t2: 5D 6D 9D
        t3: KD 4D
        f: rest
        r: 3D
        stock: AD JD QD TD
        w: 2D
        """,
    ),
    "take suits as interchangeable": (
        "demons, three piles",
        """
        base: J
        t1: 9S 9D TH
        t2: 7H 8S 9H TS 8D 4H 8C
        t3: 8H 6H 5H
        f: rest
        r: TC 9C
        stock: 2H TD 7C 3H
        w: 6C
        """,
    ),
    "split a run only to free a card for home": (
        "demons, three piles",
        """
        base: A
        t1: JD 7C 8C 5D 6C 8D TC
        t2: JC 9C 4D 3D 2D 7D JC
        t3: KD KC 5C KC 3C 8C
        f: rest
        r: 6D TD
        stock: 2C TC 9D
        w: QC QD 9C 4C QC
        """,
    ),
    "always play the second rank": (
        "limited",
        """
        t1: KH QH JH TH 9H 8H 7H 6H 5H 4H 3H KS 2H
        t2: QS KH QH JH TH 9H 8H 7H 6H 5H 4H 3H AH 2H
        f: rest
        """,
    ),
}
