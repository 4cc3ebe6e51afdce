"""Links, as Python reads them and as the site's page does."""

import json
import random
import re
import textwrap
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings

import ft_widget as ft
from ft_widget import Game, GameError, InvalidRecord
from ft_widget.board.encoding import encode_game
from ft_widget.engine import GAMES, Move, Node, is_helped, limits
from ft_widget.records import is_link
from ft_widget.records.links import packing
from ft_widget.records.links.address import seal
from ft_widget.records.links.coding import DIGITS
from tests.games import as_by_hand, games, nested, shuttle, whole, won_game

HERE = Path(__file__).parent
SITE = "https://a-teachers-name.github.io/forty-thieves/nb.html"
SAMPLES = dict(line.split() for line in (HERE / "version-1.txt").read_text().splitlines())
WORDS = {"cut_off": "is cut off", "damaged": "damaged", "newer": "newer", "too_large": "at most"}


LINK = won_game().to_link(SITE)


def for_the_page(game):
    """What the page must make of a game's link. It shows half a surrogate pair as U+FFFD."""
    data = encode_game(game).data
    rules = game.rules
    whole = {
        "data": data,
        "rules": {"columns": rules.columns, "depth": rules.depth, "runs": rules.runs},
        "deal": str(game.deal or ""),
        "step": game.step,
        "length": game.length,
        "assisted": is_helped(game.nodes),
    }
    whole["rules"]["acesHome"] = rules.aces_home
    text = json.dumps(whole, ensure_ascii=False)
    return json.loads(text.encode(errors="surrogatepass").decode(errors="replace"))


def assert_refused(page_reads, reason, *links):
    for link in links:
        with pytest.raises(InvalidRecord, match=WORDS[reason]):
            Game.from_link(link)
    assert page_reads(links) == [reason] * len(links)


def test_any_game_comes_back_equal_and_the_page_shows_it(page_reads):
    tried = {}

    @settings(max_examples=100, deadline=None, derandomize=True)
    @given(games())
    def comes_back(game):
        link = game.to_link(SITE)
        back = Game.from_link(link)
        assert (whole(back), back.to_text()) == (whole(game), game.to_text())
        assert re.fullmatch(r"#game1-[0-9A-Za-z]+", link.removeprefix(SITE))
        tried[link] = for_the_page(game)

    comes_back()
    assert page_reads(tried) == list(tried.values())


def test_lessons_and_old_records_come_back_byte_for_byte(page_reads):
    lessons = Path(ft.__file__).with_name("exercises").glob("data/**/*.ft")
    records = [Game.load(path) for path in (*sorted(lessons), *sorted(HERE.parent.glob("*.ft")))]
    links = [game.to_link(SITE) for game in records]
    assert [Game.from_link(it).to_text() for it in links] == [it.to_text() for it in records]
    assert page_reads(links) == list(map(for_the_page, records))


def test_the_page_deals_as_python_does(page_reads):
    deals = [1, 31_999, 32_000, 2**32 - 1, 2**32, 2**64, 10**20 - 1]
    games = [Game(deal) for deal in deals]
    for game in games:
        game.play(["draw"] * 64)
    assert page_reads([it.to_link(SITE) for it in games]) == list(map(for_the_page, games))


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_of_version_1(name, page_reads):
    """They are the format as it was promised, and must never be edited."""
    game = Game.load(HERE.parent / name)
    assert Game.from_link(SAMPLES[name]).to_text() == game.to_text()
    assert page_reads([SAMPLES[name]]) == [for_the_page(game)]


@pytest.mark.parametrize("rules", GAMES)
def test_a_long_win_by_hand_takes_at_most_600_characters(rules, tmp_path, page_reads):
    played = (ft.play_out(deal, "planner", rules=rules) for deal in ft.random_deals(30, seed=1))
    win = next(game for game in played if game.status == "won")
    board = ft.Board(win.unplayed(), autosave=tmp_path)
    board.game = as_by_hand(win, seed=1)
    saved = Game.load(next(tmp_path.glob("*.ft")))
    assert (saved.status, saved.tags["AutosaveResult"]) == ("won", "won")
    assert saved.length > win.length
    assert len(link := saved.to_link(SITE)) <= 600
    assert page_reads([link]) == [for_the_page(saved)]


@pytest.mark.parametrize(
    ("site", "start"),
    [
        ("http://192.168.1.5:8000", "http://192.168.1.5:8000#"),
        (" https://example.org/?a=1#course\n", "https://example.org/?a=1#"),
        (LINK, SITE + "#"),
        ("https://example.org/class 7 (b)/", "https://example.org/class%207%20%28b%29/#"),
    ],
)
def test_a_site_is_tidied(site, start):
    assert won_game().to_link(site) == start + LINK.partition("#")[2]


@pytest.mark.parametrize(
    "site",
    ["", "example.org", "javascript:alert(1)", "file:///site", "https://", "http://a b/", None,
     "http://[", "http://a:b/", "https://a/\nb", Path("site"), "https://a/" + "b" * 2000],
    ids=lambda site: repr(site)[:20],
)  # fmt: skip
def test_a_site_is_a_web_address(site):
    with pytest.raises(GameError, match="starts with https://"):
        Game(27).to_link(site)


PASTED = [
    f"<{LINK}>",
    f'"{LINK}".',
    f"“{LINK}”",
    f"\ufeffLook: {LINK}. Nice, is it not? #solitaire\r\n",
    f"[Deal 27]({LINK})",
    f"[{LINK}]({LINK})",
    f"[{LINK[:80]}…]({LINK})",
    f"**{LINK}**",
    f"{LINK}\nThanks",
    LINK.replace("game1-", "game1\\-"),
    LINK.replace("game1-", "game1–"),
    "\u200b".join(LINK),
    *("\r\n> ".join(textwrap.wrap(LINK, width)) for width in (58, 60, 72)),
    f"https://mail.example.org/?url={quote(LINK, safe='')}&data=05",
    quote(quote(LINK)),
    LINK.removeprefix(SITE),
]


@pytest.mark.parametrize("text", PASTED, ids=range(len(PASTED)))
def test_a_link_is_read_as_people_paste_it(text):
    assert is_link(text)
    assert whole(Game.from_link(text)) == whole(won_game())


def test_the_page_reads_a_link_with_what_clings_to_it(page_reads):
    wrapped = "%20".join(textwrap.wrap(LINK, 60))
    dashed = LINK.replace("game1-", quote("game1–"))
    links = [LINK + ".", LINK + ")", LINK + "%3E", LINK + "&step=3", wrapped, dashed]
    assert page_reads(links) == [for_the_page(won_game())] * len(links)
    assert page_reads(["#play", "#guide", "#games", "#"]) == ["no link"] * 4


def test_the_address_of_a_step_opens_there():
    game = Game.from_text('[Deal "27"] draw 5-2+3-2 {Both.} (3-5 draw draw) 5-8')
    link = game.to_link(SITE)
    assert Game.from_link(f"{link}&step=2.").step == 2
    assert Game.from_link(f"{link}&step=99").step == 4
    inside = Game.from_link(f"{link}&step=1&line=3-5+draw+9-9&play")
    assert (inside.step, inside.moves) == (3, ("draw", "3-5", "draw", "draw"))
    assert set(inside.lines()) == set(game.lines())


def test_a_record_that_quotes_a_link_is_no_link():
    assert not is_link(f'[Deal "3"] draw {{See {LINK}}}')
    assert not is_link("lucas #27")


def test_a_link_that_is_taken_for_a_record_names_the_way():
    with pytest.raises(InvalidRecord, match=r"Game\.from_link reads it"):
        Game.from_text(LINK)


def test_two_games_are_not_guessed_between():
    with pytest.raises(InvalidRecord, match="several games"):
        Game.from_link(f"{LINK} or {Game(3).to_link(SITE)}")


def test_a_link_that_is_cut_anywhere_says_so(page_reads):
    assert_refused(page_reads, "cut_off", *(LINK[:n] for n in range(len(SITE) + 2, len(LINK))))
    for length in range(len(LINK)):
        with pytest.raises(InvalidRecord, match="kuttet"):
            Game.from_link(LINK[:length] + " og noen ord til", language="nb")


def test_any_wrong_character_is_noticed(page_reads):
    places = range(len(SITE + "#game1-000"), len(LINK))
    links = [LINK[:at] + DIGITS[DIGITS.index(LINK[at]) - 1] + LINK[at + 1 :] for at in places]
    assert_refused(page_reads, "damaged", *links, LINK.replace("game1", "game0"))


def test_a_later_version_says_so(page_reads):
    assert_refused(page_reads, "newer", LINK.replace("game1", "game2"), SITE + "#game10-_")


def test_nonsense_with_a_right_check_is_a_legal_game_or_an_error(page_reads):
    rng, links = random.Random(1), []
    for digits in [packing.pack(Game.from_link(it)) for it in SAMPLES.values()] * 15:
        at = rng.randrange(len(digits))
        links.append("#" + seal(digits[:at] + rng.choice(DIGITS) + digits[at + 1 :]))
    refused = 0
    for link, shown in zip(links, page_reads(links), strict=True):
        try:
            game = Game.from_link(link)
        except InvalidRecord:
            refused += 1
        else:
            assert whole(Game.from_text(game.to_text())) == whole(game)
            if shown != "damaged":
                shown["data"]["ending"] = game.nodes[-1].position.status  # Python has its own
                assert shown == for_the_page(game)
    assert 0 < refused < len(links)


def test_the_page_shows_an_illegal_move_and_python_refuses_it(page_reads):
    game = Game(27)
    start = game.nodes[0]
    start.children.append(Node(Move("1-2"), start.position.after("draw"), start))
    link = game.to_link(SITE)
    assert page_reads([link])[0]["length"] == 1
    with pytest.raises(InvalidRecord, match="not a legal game"):
        Game.from_link(link)


def noisy():
    game = Game(27)
    game.comment = random.Random(1).randbytes(40_000).hex()
    return game


def wordy():
    game = Game(27)
    game.comment = "a" * 1_000_000
    return game


def endless():
    game = shuttle()
    game.play("1-3 3-1 " * 5_001)
    return game


@pytest.mark.parametrize("make", [noisy, wordy, endless])
def test_a_link_past_a_limit_is_neither_made_nor_read(make, page_reads, monkeypatch):
    game = make()
    with pytest.raises(GameError, match="A link holds at most"):
        game.to_link(SITE)
    with monkeypatch.context() as patch:
        patch.setattr(limits.Limit, "check", lambda *_: None)
        link = game.to_link(SITE)
    assert_refused(page_reads, "too_large", link)


def test_variations_nest_no_deeper_than_in_a_record(page_reads, monkeypatch):
    deepest = nested(limits.NESTING.most)
    assert page_reads([deepest.to_link(SITE)]) == [for_the_page(deepest)]
    with monkeypatch.context() as patch:
        patch.setattr(limits.Limit, "check", lambda *_: None)
        link = nested(limits.NESTING.most + 1).to_link(SITE)
    assert_refused(page_reads, "too_large", link)


def test_a_huge_text_is_refused_unread():
    with pytest.raises(InvalidRecord, match="at most 50,000 characters"):
        Game.from_link(LINK + " " * 1_000_000)
