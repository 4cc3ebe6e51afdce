"""A bad record gives InvalidRecord, with the line, the word and the cause."""

import pickle
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ft_widget import Game, InvalidRecord
from ft_widget.records.files import decode_record
from ft_widget.texts import translate
from tests.games import whole

pytestmark = pytest.mark.filterwarnings("ignore:.*another . inside")
DEAL = '[Deal "27"]\n'
SAMPLES = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.ft"))]


def position(piles):
    return f'\n[Position "{piles}"]'


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (DEAL + "draw\n\n5-2 1-2", 4, "Line 4, '1-2': K♥ can only go to an empty column"),
        (DEAL + "{a\nb\nc} draw+2-7", 4, "'2-7': 6♦ can only go on 7♦; column 7 shows 4♦"),
        (DEAL + "draw\n( draw\n  1-f )", 4, "'1-f': K♥ can only go home on Q♥"),
        (DEAL + "draw\r\ndrwa", 3, "Line 3: 'drwa' is not a move"),
        (DEAL + "draw (why not?)", 2, "A comment goes in {braces}"),
        (DEAL + "11-2", 2, "no column 11 in Forty Thieves"),
        (DEAL + "draw+", 2, "'draw+' is not a move"),
        (DEAL + "4D-5D", 2, "4D-5D could mean 3-5 or 7-5"),
        (DEAL + "x" * 5000, 2, "xxx... is not a move"),
        (DEAL + "draw {never\nends", 2, "'{never': This comment is never closed"),
        (DEAL + "draw\n( 3-5\ndraw", 3, "'(': This variation is never closed"),
        (DEAL + "draw 5-2\n( 3-5\n3-2 ( draw )\n5-8", 3, "'(': This variation is never closed"),
        ('[Title "x"]\n[Dael "27"]\n\ndraw', 2, "'Dael': A record needs a Deal or a Position tag"),
        ('\n[postion "f: rest"]', 2, "Did you mean Position?"),
        ('\n[Number "27"]\n\ndraw', 2, "this has none"),
        (f"Look:\n\n```\n{DEAL}1-f\n```", 5, "K♥ can only go home"),
        (f"```\n{DEAL}```\nor\n```\n{DEAL}```", 6, "Another record starts here"),
        (DEAL + "```\ndraw\n```", 2, "is not a move"),
        (DEAL + "draw\n)", 3, "')': This bracket closes nothing"),
        (DEAL + "draw }", 2, "'}': This bracket closes nothing"),
        (DEAL + "( draw )", 2, "A variation stands after the action that it replaces"),
        (DEAL + "draw\n" + DEAL, 3, "Game.load_all reads a file of several games"),
        ("Title\ndraw 5-2\n" + DEAL, 3, "This tag comes after 'draw' on line 2"),
        (DEAL + '[deal "28"]', 2, "'deal': This tag stands twice"),
        ('[Title "open]\n' + DEAL, 1, "A tag looks like"),
        ('\n[Deal "27"\ndraw', 2, """'[Deal "27"': A tag looks like"""),
        ("", 1, "this has none"),
        ("\ndraw 5-2", 2, "this has none"),
        ("game.ft", 1, "this has none"),
        ('\n[Deal "0"]', 2, "'Deal': A deal number is a whole number from 1"),
        (f'[Deal "{"9" * 5000}"]', 1, "A deal number is a whole number from 1"),
        (DEAL + '[Step "2"]\ndraw', 2, "Step is a whole number from 0 to 1, not '2'"),
        (DEAL + '[Step "-1"]', 2, "not '-1'"),
        ('[Format "ft 4"]\n<strange} ', 1, "The format 'ft 4' is newer than this ft_widget"),
        ('[Format "ft 3.1"]', 1, "The format 'ft 3.1' is newer"),
        (DEAL + "draw\n@me 5-2", 3, "'@me 5-2': @ says who made the next moves"),
        ('[Format "pgn"]', 1, "The format 'pgn' is unknown"),
        ("{\\rtf1\\ansi " + DEAL + "}", 1, "This is not plain text"),
        (DEAL + '[Position "f: rest"]', 2, "a Deal or a Position, not both"),
        (position("1: 5S 5S 5S / stock: rest"), 2, "a third 5♠, in column 1"),
        (position("1: KS / f: KC KC KS JS KH KH KD KD"), 2, "missing: Q♠"),
        (position("1: QS / f: rest"), 2, "missing: K♠"),
        (position("1: 1S / f: rest"), 2, "'1S' is not a card"),
        (position("11: KS"), 2, "no column 11 in Forty Thieves"),
        (position("KS / QS"), 2, "'KS' is no pile's name"),
        (position("w: KS / waste: KH"), 2, "The pile 'waste' stands twice"),
        (position("f: AS 2S 3S"), 2, "at most two of a suit"),
        (position("stock: rest / f: rest"), 2, "'rest' is not a card"),
        (position("3: " + "AS 3S 5S 7S 9S JS KS 2H " * 2 + "4H"), 2, "Column 3 has 17 cards"),
        (b"draw", 1, "A record is text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_error_names_line_word_and_cause(text, line, message):
    with pytest.raises(InvalidRecord) as caught:
        Game.from_text(text)
    assert caught.value.line == line
    assert message in str(caught.value)
    assert len(str(caught.value)) < 200


def test_the_error_is_in_norwegian_too_and_survives_a_pickle():
    with pytest.raises(InvalidRecord) as caught:
        Game.from_text(DEAL + "2-7")
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.line == 2
    assert translate(error, "nb").startswith("Linje 2, '2-7': Ruter 6 kan bare legges på ruter 7")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (DEAL.encode("utf-16") + b"d", "Line 2: 'd' is not a move"),
        (DEAL.encode() + b"\x81", "Line 2: .* is not a move"),
        (b"PK\x03\x04\x14", "Line 1: This is not plain text"),
    ],
)
def test_a_file_that_is_no_text(data, message, tmp_path):
    (tmp_path / "game.ft").write_bytes(data)
    with pytest.raises(InvalidRecord, match=message):
        Game.load(tmp_path / "game.ft")


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\x81" * 99])
def test_an_empty_or_binary_file_is_refused_with_no_noise(data, tmp_path, caplog):
    (tmp_path / "game.ft").write_bytes(data)
    with pytest.raises(InvalidRecord, match="Line 1"):
        Game.load(tmp_path / "game.ft")
    assert not caplog.records


def read_or_refuse(text):
    """Nothing but InvalidRecord comes out, and what is read can be written and read again."""
    try:
        game = Game.from_text(text)
    except InvalidRecord as error:
        assert 1 <= error.line <= 1 + text.count("\n") + text.count("\r")
    else:
        assert whole(Game.from_text(game.to_text())) == whole(game)


fuzz = settings(max_examples=150, deadline=None, derandomize=True)
pieces = st.text(max_size=3) | st.sampled_from(
    [*'(){}[]"“\\+-\n :/,²٣\ud800', "12.", "\\u", "draw", "3-5", "rest", "f:", "[Step ", "[Deal "]
)


@fuzz
@given(st.sampled_from(SAMPLES), st.data())
def test_fuzz_with_damaged_records(text, data):
    edits = st.tuples(st.integers(0, len(text)), st.integers(0, 9), pieces)
    for at, cut, piece in data.draw(st.lists(edits, min_size=1, max_size=3)):
        text = text[:at] + piece + text[at + cut :]
    read_or_refuse(text)


_trees = st.recursive(
    st.sampled_from(["draw", "draw", "draw+draw", "3-5", "draw+7-5", "{a}"]),
    lambda inner: st.lists(inner, max_size=4).map(lambda items: f"draw ( {' '.join(items)} )"),
)


@fuzz
@given(st.lists(_trees, max_size=5))
def test_fuzz_with_variations_that_repeat_each_other(trees):
    read_or_refuse(DEAL + " ".join(trees))


@fuzz
@given(
    st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xff\xfe\0\0", DEAL.encode()]), st.binary()
)
def test_fuzz_with_bytes(start, data):
    with suppress(InvalidRecord):
        read_or_refuse(decode_record(start + data))


@pytest.mark.parametrize("swallowed", ["draw\ndraw", "5-2", "<5-2>", '\n[Deal "5"]\n'])
def test_a_comment_that_lacks_its_end_swallows_no_move(swallowed):
    with pytest.raises(InvalidRecord, match="Line 2: This comment lacks its }"):
        Game.from_text(f"{DEAL}draw {{first {swallowed} {{second}}\ndraw")


@pytest.mark.filterwarnings("error")
def test_a_brace_among_words_is_text():
    assert Game.from_text(DEAL + "draw {sad :-{ }").comment == "sad :-{"


@pytest.mark.filterwarnings("error")
def test_braces_that_we_wrote_give_no_warning():
    game = Game(27)
    game.comment = "a {b} \\{c"
    assert Game.from_text(game.to_text()).comment == game.comment
