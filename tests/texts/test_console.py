import os
import subprocess
import sys

import pytest

PRINTS = """
import ft_widget as ft
game = ft.Game(27)
game.comment = "Førti røvere, Łódź"
print(game, ft.hint(game, "greedy").reason, game.position.to_text(), sep="\\n")
"""


def printed(encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    output = subprocess.check_output([sys.executable, "-c", PRINTS], env=environment)
    return output.decode(encoding.partition(":")[0])


@pytest.mark.parametrize("encoding", ["cp1252", "cp1252:surrogateescape"])
def test_redirected_output_on_windows_has_letters_for_suits(encoding):
    signs = printed("utf-8")
    assert "K♥" in signs
    spelt = dict(zip("♣♠♥♦Łź", [*"CSHD", r"\u0141", r"\u017a"], strict=True))
    assert printed(encoding) == signs.translate(str.maketrans(spelt))


def test_a_way_to_replace_signs_that_the_user_chose_is_kept():
    assert "K?" in printed("cp1252:replace")
