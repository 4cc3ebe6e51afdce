"""The tags that name a record's game."""

import pytest

import ft_widget as ft
from ft_widget import Game, InvalidRecord
from ft_widget.records.head import read_head
from tests.games import whole

DEAL = '[Deal "27"]\n'
SAVED = '[Format "ft 2"]\n' + DEAL
PILES = "1: KS QS / 13: KH / stock: rest"


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ('[Rules "lucas"]\n' + DEAL + "13-f", "lucas"),
        ('[Variant "Lucas"]\n' + DEAL, "lucas"),
        (DEAL + '{A comment first.}\n[game "Forty Bandits"]', "josephine"),
        ('[Regler "12x4 runs"] [Variant "Napoleon\'s Square"]' + DEAL, "12x4 runs"),
        ('[Rules "lucas"] [Deal "lucas 27"]', "lucas"),
        ("My game\nRules: limited\n" + DEAL, "limited"),
        (f'[Rules "lucas"] [Position "{PILES}"] 1-2/2', "lucas"),
        (f'[Rules "lucas"] [Position "lucas / {PILES}"]', "lucas"),
        ('Lucas\n[Deal "josephine 27"]', "josephine"),
        ("Lucas\nRules: limited\n" + DEAL, "limited"),
        ("Rules: no hints allowed\nPlayer: Lucas\nLucas's game\n" + DEAL, "forty-thieves"),
        ("Lucas\n" + SAVED, "forty-thieves"),
        ('[Variant "?"] [Game "Round 3"] [Player "Lucas"]' + DEAL, "forty-thieves"),
    ],
)
def test_a_tag_gives_a_typed_record_its_rules(text, rules):
    game = Game.from_text(text)
    assert str(game.rules) == rules
    assert read_head(text)[1:] == (game.deal, game.rules)
    assert whole(Game.from_text(game.to_text())) == whole(game)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[Rules "lucas"]\n[Deal "josephine 27"]', "Line 1.* names Lucas, but .* Josephine"),
        ('[Deal "forty-thieves 27"]\n[Rules "lucas"]', "Line 2.* Lucas, but .* Forty Thieves"),
        (DEAL + '[Rules "lucas"]\n[Variant "Limited"]', "Line 3.* Limited, but .* Lucas"),
        (f'[Rules "limited"]\n[Position "lucas / {PILES}"]', 'Line 2.*"lucas" .* "limited"'),
        (DEAL + '[Variant "Streets"]', "Line 2.*'Streets' names no game"),
        ("\nRules: lukas\n" + DEAL, "Line 2.*'lukas' names no game"),
        ("Game: Lucas, no hints\n" + DEAL, "Line 1.* names no game"),
        ("Rules: 7x4\n" + DEAL, "Line 1.* from 8 to 13 columns"),
        ('Game: Lucas\n```\n[Deal "limited 27"]\n```', "Line 1.* Lucas, but .* Limited"),
        (DEAL + '[Rules "7x4"]', "Line 2.* from 8 to 13 columns"),
    ],
)
@pytest.mark.parametrize("read", [Game.from_text, read_head])
def test_rules_that_clash_or_cannot_be_played_are_refused(read, text, message):
    with pytest.raises(InvalidRecord, match=message):
        read(text)


@pytest.mark.parametrize(
    ("head", "tag", "value"),
    [
        (SAVED, "Rules", "lucas"),
        (SAVED, "Variant", "Streets"),
        (DEAL, "Game", "Klondike"),
        (DEAL, "Varient", "Lucas"),
    ],
)
def test_a_tag_that_changes_no_rule_gives_a_warning(head, tag, value):
    text = f'{head}[{tag} "{value}"]\n'
    with pytest.warns(UserWarning, match=f"'{value}'.* played as Forty Thieves"):
        game = Game.from_text(text)
    assert game.to_text().endswith(text)
    assert game.rules == read_head(text).rules == ft.Rules()
    if tag != "Game":  # a board cannot tell that from a label that code has set
        assert value in ft.Board(game).get_state()["_frame"]["message"]["text"]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("tag", ["Game", "Variation"])
def test_a_label_in_a_saved_record_gives_no_warning(tag):
    game = Game(27)
    game.tags[tag] = "Final"
    assert Game.from_text(game.to_text()).tags[tag] == "Final"
    assert not ft.Board(game).get_state()["_frame"]["message"]


@pytest.mark.parametrize(
    "title",
    [
        "{}",
        "Rules: {}",
        "Rules = {}",
        "**Game:** {}",
        "Spill: {}",
        '[Rules "{}"]',
        "{} rules",
        "{}, deal 27",
    ],
)
def test_a_title_names_the_game_of_a_record_and_of_a_table(title, tmp_path):
    title, view = title.format("Josephine"), Game(27).view()
    (path := tmp_path / "two.ft").write_text(f"{title}\n```\n{DEAL}```\n" * 2)
    found = [Game.from_text(f"{title}\n{DEAL}"), *Game.load_all(path)]
    found += [ft.View.from_text(f"{title}\n{it}") for it in (view.to_text(), view.to_dict())]
    assert [str(it.rules) for it in found] == ["josephine"] * 5


def test_a_typed_record_in_the_autosave_folder_belongs_to_its_own_game(tmp_path):
    (tmp_path / "typed.ft").write_text('[Rules "lucas"]\n' + DEAL + "13-f")
    assert ft.Board(27, rules="lucas", autosave=tmp_path).moves == ("13-f",)
    assert ft.Board(27, autosave=tmp_path).moves == ()
