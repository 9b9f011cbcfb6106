import pytest

import devils_widget as dw


def test_an_unknown_difficulty_is_refused():
    with pytest.raises(dw.InputError, match="'easy', 'medium', 'hard' or None, not 'brutal'"):
        dw.winnable_deal("forty_devils", difficulty="brutal")
