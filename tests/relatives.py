"""The related games as Rules values, to show that the engine needs only data to play them."""

from devils_widget import PileRule, Rules


def thieves(piles, cards, face_down=0, build="suit", groups="single", **others):
    pile = PileRule(cards=cards, face_down=face_down, build=build, groups=groups)
    return Rules(tableau=(pile,) * piles, **others)


CANFIELD = Rules(
    name="Canfield",
    decks=1,
    tableau=(PileRule(cards=1, build="alternate", groups="whole"),) * 4,
    wrap=True,
    base=None,
    reserve=13,
    reserve_fills_spaces=True,
    draw=3,
    redeals=None,
    deal_order="tableau_last",
)

RELATIVES = {
    "josephine": thieves(10, 4, groups="run"),
    "streets": thieves(10, 4, build="alternate"),
    "limited": thieves(12, 3),
    "lucas": thieves(13, 4, groups="run"),
    "maria": thieves(9, 4, build="alternate"),
    "number_ten": thieves(10, 4, 2, "alternate", "run"),
    "rank_and_file": thieves(10, 4, 3, "alternate", "run"),
    "indian": thieves(10, 3, 1, "other_suit"),
    "sixty_thieves": thieves(12, 5, decks=3),
    "red_and_black": thieves(
        8, 1, 0, "alternate", "run", deal_bases=True, foundation_build="alternate"
    ),
    "canfield": CANFIELD,
    "rainbow": CANFIELD.replace(build="any", draw=1, redeals=0),
    "storehouse": CANFIELD.replace(build="suit", draw=1, redeals=2, base=2, deal_bases=True),
    "double_canfield": CANFIELD.replace(decks=2, tableau=CANFIELD.tableau[:1] * 5),
}
