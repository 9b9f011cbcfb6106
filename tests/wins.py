"""A whole winning line for each game, as (deal number, moves)."""

WINS = {
    "forty_devils": (
        2,
        """
        t2-t1 t2-f t8-t7 draw draw draw w-t7 draw draw w-t8 t5-t8 draw draw draw draw w-t9 draw w-f
        draw draw w-t1 draw draw draw w-f t6-f draw draw w-t9 draw w-f draw w-f t7-f t7-f t7-f t7-t8
        t4-t7 t5-t7 draw draw w-t2 draw w-f draw w-t5 draw w-f draw w-t5 draw draw w-f draw w-f t3-f
        t3-t10 t6-t10 t6-f t4-f t4-t2 t4-t1 w-t4 w-t2 w-f w-f draw draw w-f t7-f t7-f t7-f draw w-f
        t10-f t10-f t10-f t2-f t2-f t2-f t2-f draw draw draw draw w-t4 draw draw w-t5 draw w-f draw
        w-f draw w-f draw w-f draw w-f draw draw w-t9 draw draw draw draw w-f t6-f draw w-f t9-f
        t9-f t9-f t9-f t9-t5 t9-t4 t9-f draw w-f t1-f t1-f t1-f t1-f t1-t4 t7-t4 t1-f t10-f t1-t3
        w-t3 draw w-f draw draw w-f t2-f draw w-f w-t1 w-t2 w-f w-t6 w-t7 w-f t7-f w-t7 w-f draw
        t10-t9 t10-f t7-f w-t7 w-t10 w-f t3-f t3-f t3-f draw w-t5 t6-t5 draw w-t7 t10-t7 w-t6 w-t10
        t1-t10 w-f t4-f t4-f t4-f t4-f t4-f w-t8 w-t9 draw draw draw w-f t2-f draw w-t6 w-t6 t9-t1
        t9-t6 t1-t6 draw w-t6 t10-t1 t10-t6 t1-t6 draw w-f t5-f t5-f t5-f t5-f t5-f t5-f t5-f t3-f
        t5-t8 draw w-f t8-f t8-f t8-f t8-f t8-f t8-f t8-f t8-f t6-f t6-f t6-f t6-f t6-f t6-f t6-f
        t6-f t7-f t7-f t7-f w-f w-f w-f
        """,
    ),
    "demons_and_thieves": (
        5,
        """
        t2-t1 t9-t2 t6-t9 t6-t4 t6-f t6-f t6-t2 t6-f draw t6-f t6-t1 t7-f t7-f t7-f t9-t6/2 t9-t2
        draw draw draw w-f draw draw draw draw draw draw draw draw draw draw draw draw w-f draw draw
        draw draw draw w-t1 draw draw w-f draw w-t6 draw draw w-t3 draw draw w-f t5-f draw w-t3
        t1-t7 draw draw draw draw w-t1 draw draw draw draw draw draw w-f draw w-f draw draw draw
        draw draw draw redeal draw draw draw draw w-f draw draw draw draw draw draw w-t1 t6-t1/3
        t5-t6 t5-t3 t9-t3 t5-t1 t4-t1/2 t8-t4 t8-f t3-t5/5 t8-t3 t8-f t8-f t5-t3 draw draw draw w-t6
        draw draw w-t4 t8-t4 t8-t3 t8-t6 r-t6 r-t2 r-f r-t4 r-f r-t7 t9-t3 w-t3 w-t6 draw draw draw
        w-f r-t8 r-f t4-t6/2 draw draw w-t6 draw w-t4 t6-t4/2 t9-t4 t9-f t6-f t6-f t6-f t6-f t9-f
        draw w-t5 r-t9 r-t5 draw w-f t3-f t3-f t2-f t1-t3/4 t1-t2 t1-f draw draw draw w-t1 t5-t1
        t4-t1/2 draw w-t9 t4-t9/4 draw w-f draw draw draw w-t9 r-t4 t2-t4/4 draw w-f draw draw w-f
        draw w-f t4-t8/3 t7-t4 t5-t4 t9-t4/2 t9-t5 t3-t4/3 t3-t8 t3-f t5-f t5-f t5-f t3-t9 t8-t9/2
        r-t2 t5-t2 t7-t2 t3-t2 t5-t3/2 t5-f t1-t2/4 t1-t6/3 t8-t6 t8-t7/2 t6-t8/2 t9-t6/4 t9-f t9-f
        t9-f t3-t9 t7-t9/3 t7-f t7-f t7-t6 redeal draw w-f draw w-f draw w-t9 r-t9 t2-t7 t2-t9
        t4-t2/4 t7-t4/2 draw w-t7 t2-t7 t2-f t6-f t6-f t6-f t6-f t6-f draw w-f t6-f t9-f t9-f t9-f
        t9-f t9-f t9-f t9-f t3-f t5-t3 t2-t5 t7-t5/2 t4-t2 draw draw w-f t2-f t4-f t5-t2/3 t5-t4
        draw w-f t3-f w-f t4-t6/5 t4-f t1-t3 t1-f draw w-f t2-f t2-f t2-f t6-f t2-t6 t2-f t2-t3/4
        t2-f t3-t1/2 t8-t3/2 t6-t3/2 t6-f t1-t6 t1-f t3-t1 t3-t6 t1-t6 draw w-f draw w-f t6-f t6-f
        t6-f t6-f t3-t1 t3-t6 t1-t6 t3-f t3-f draw w-f draw w-f t6-f t6-f t6-f t6-f t6-f t6-f draw
        w-f t3-f draw draw w-f w-f draw w-f
        """,
    ),
}
