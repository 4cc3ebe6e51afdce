from dataclasses import replace

import pytest

import ft_widget as ft
from ft_widget.coach import contrasts, curve_with_drops, review_in_slices
from ft_widget.coach.reviews import turns
from ft_widget.exercises.puzzles import collection
from ft_widget.search import Comparison, assessment, complete
from tests.coach.cases import analysed, contrast_of, forget

# Nothing moves among these until an ace of spades is home, and then they all do.
COLUMNS = [f"{high}S {low}S" for high, low in ("32", "54", "76", "98", "JT")] * 2
HOME = {"C": (13, 13), "D": (13, 13)}


def game_of(moves, waste, stock, hearts=(13, 13)):
    game = ft.Game(position=ft.Position(COLUMNS, waste, stock, {**HOME, "H": hearts}))
    game.play(moves)
    return game


def buried_ace(stock="KS QS KS QS"):
    return game_of("draw draw draw draw", "AS AS", stock)


def needs_a_queen(stock):
    """Won if and only if the first of five cards is the queen of hearts."""
    return ft.play_out(game_of("", "AS AS KH", stock, hearts=(13, 11)), "planner")


def test_a_lucky_card_does_not_hide_the_cost_of_drawing_it():
    game = game_of("draw", "AS AS KH", "QH KS KS QS QS", hearts=(13, 11))
    found = complete(review_in_slices(game))._replace(
        curve=((0, 0.5), (1, 0.75)),
        notes=[ft.review(buried_ace()).notes[0]._replace(loss=0.25)],
    )
    assert curve_with_drops(found) == [(0, 0.5), (0, 0.25), (1, 0.75)]
    words = "The mistake at move 1 cost 25 points, but the card that was drawn made up for it"
    assert words in found.show("en")["text/plain"]
    assert "made up" not in repr(ft.review(buried_ace()))


def test_a_blunder_is_found_and_is_not_called_luck():
    review = ft.review(buried_ace())
    (note,) = review.notes
    assert (note.step, note.played, note.better, note.loss) == (0, "draw", "w-f", 1)
    assert note.line[0] == note.better
    assert "That costs about 100 wins in 100 games. Better" in note.reason
    assert review.curve == ((0, 1), (1, 0), (2, 0), (3, 0), (4, 0))
    assert review.luck == []
    assert review.split == (1, -1, 0, 0)
    assert review.falls == [(0, 1, 1, 0, 0)]
    assert review.accuracy < 50


@pytest.fixture(scope="module")
def careless():
    """`cautious` spends a space that is worth some ten points at step 17, and plays on."""
    return ft.play_out(219, "cautious", max_moves=30)


def test_a_note_has_the_figure_and_the_plan_of_why(careless):
    notes, game = ft.review(careless).notes, careless.copy()
    assert notes
    forget()
    for note in notes:
        game.step = note.step
        judgement = ft.why(game, note.moves)
        assert judgement.loss == pytest.approx(note.loss, abs=0.01)
        assert judgement.best.line == note.line


def test_a_games_opening_has_the_same_notes_as_the_whole(careless):
    (opening := ft.Game(219)).play(careless.moves[:19])
    notes = ft.review(opening).notes
    assert notes
    assert notes == [it for it in ft.review(careless).notes if it.step < 19]


def test_what_is_shown_on_the_way_never_changes(careless):
    drafts = []
    found = complete(review_in_slices(careless, show=drafts.append))
    assert len({len(it.curve) for it in drafts}) > 3
    for _, curve, notes, choices in drafts:
        assert choices == found.choices[: len(choices)]
        assert (curve, notes) == (found.curve[: len(curve)], found.notes[: len(notes)])
        assert all(note.step < len(curve) for note in notes)


def test_a_real_game_has_themes_and_each_great_fall_is_accounted_for(careless):
    game = careless
    review = ft.review(game)
    spent = next(note for note in review.notes if note.step == 17)
    assert (spent.theme, spent.lesson) == ("space wasted", "keep-or-spend")
    assert f"At move 18: {spent.reason}" in repr(review)
    assert "You moved 8♥ to column 9, so you are left with no space" in spent.reason
    for note in review.notes:
        assert note.played == game.moves[note.step] != note.better
        assert f"costs about {100 * note.loss:.0f} wins" in note.reason
    assert sum(review.split[:3]) == pytest.approx(review.split.result)
    chances = [chance for _, chance in review.curve]
    for step, chance in enumerate(chances):
        if chance < max(chances[max(step - 1, 0) : step + 1]) - 0.2:
            assert any(fall.first < step <= fall.last for fall in review.falls)
    for first, last, *causes in review.falls:
        assert sum(causes) == pytest.approx(chances[first] - chances[last], abs=0.011)


def test_faultless_play_in_a_ruined_game_wins_no_accuracy_back():
    ruined = game_of("draw", "AS AS", "KS QS KS QS")
    assert ft.review(ft.play_out(ruined, "planner")).accuracy == ft.review(ruined).accuracy < 50


@pytest.mark.parametrize(
    ("stock", "card", "change"), [("QH KS KS QS QS", "QH", 0.8), ("KS QH KS QS QS", "KS", -0.2)]
)
def test_luck_is_found_and_is_not_called_play(stock, card, change):
    review = ft.review(needs_a_queen(stock))
    assert review.notes == []
    assert review.luck == [(0, card, pytest.approx(change, abs=0.07))]
    assert (review.error_rate or 0, round(review.split.play, 2)) == (0, 0)
    (annotated := review.annotated()).step = 1
    assert (annotated.marks, ft.Card(card).label in annotated.comment) == ("w", True)


def test_moves_are_judged_without_the_stocks_order():
    start, reviews = ft.Position.from_deal(27), []
    for rest in (start.stock[1:], start.stock[:0:-1]):
        position = ft.Position.from_dict({**start.to_dict(), "stock": start.stock[:1] + rest})
        reviews.append(ft.review(ft.play_out(position, lambda view: "draw", max_moves=1)))
    assert any(0 < chance < 1 for _, chance in reviews[0].curve)
    assert reviews[0].curve == reviews[1].curve
    assert (reviews[0].notes, reviews[0].luck) == (reviews[1].notes, reviews[1].luck)


def test_a_detour_that_loses_nothing_is_no_mistake():
    game = game_of("w-f 1-f 1-f 2-1 1-2", "AS AS", "KS QS KS QS")
    assert ft.review(game).notes == []


@pytest.mark.parametrize("puzzle", list(collection().values())[:120:25], ids=lambda it: it.deal)
@pytest.mark.parametrize("moves_after", [0, 25])
def test_the_move_that_throws_an_endgame_away_is_proved(puzzle, moves_after):
    game = ft.play_out(puzzle.position.after(puzzle.obvious), "random", max_moves=moves_after)
    thrown = ft.Game(position=puzzle.position)
    thrown.play([puzzle.obvious, *game.moves])
    review = ft.review(thrown)
    (note,) = review.notes
    assert (note.step, note.played, note.proved) == (0, puzzle.obvious, True)
    assert puzzle.position.after(note.line).status == "won"
    assert review.curve[:2] == ((0, 1), (1, 0))


def test_the_last_card_of_the_stock_is_not_hidden():
    review = ft.review(game_of("draw draw", "KS QS QS AS", "AS KS"))
    assert [(note.step, note.better, note.proved) for note in review.notes][-1] == (1, "w-f", True)


def test_hindsight_gives_the_last_step_that_wins():
    game = buried_ace()
    step, line = ft.review(game).hindsight
    assert (step, game.start.after(line).status) == (0, "won")
    assert ft.review(needs_a_queen("QH KS KS QS QS")).hindsight is None
    assert "found no win" in repr(ft.review(needs_a_queen("KS QH KS QS QS")))


def test_a_game_without_moves_can_be_reviewed_and_kept():
    review = ft.review(game_of("", "AS AS", "KS QS KS QS"))
    assert (review.curve, review.notes, review.hindsight.step) == (((0, 1),), [], 0)
    assert review.annotated().comment.endswith(" ".join(review.hindsight.line))
    assert "can still be won" in review._repr_mimebundle_()["text/html"]
    assert "no moves to review" in repr(review)


def test_a_review_is_kept_beside_the_players_own_comments():
    game = buried_ace()
    game.step = 1
    game.comment = "Oops."
    text, review = game.to_text(), ft.review(game)
    kept = ft.Game.from_text(review.annotated().to_text())
    assert game.to_text() == text
    assert (kept.moves, kept.step) == (game.moves, 1)
    assert kept.comment.startswith("Oops. A mistake")
    assert review.notes[0].reason in kept.to_text()
    assert "Hindsight" in kept.to_text()
    complete(review_in_slices(game)).annotate(kept, "en")
    assert kept.to_text() == review.annotated().to_text()
    kept.step = 0
    assert (kept.variations, kept.marks) == (["w-f"], "w-f")


def test_a_review_speaks_norwegian():
    review = ft.review(buried_ace(), language="nb")
    assert "Det koster" in review.notes[0].reason
    assert "Etterpåklokskap" in repr(review)
    assert "En feil" in review.annotated().to_text()
    assert "A mistake" in review.annotated("en").to_text()


def test_a_review_is_not_written_into_another_game():
    with pytest.raises(ft.GameError, match="has changed"):
        complete(review_in_slices(buried_ace())).annotate(ft.Game(27), "en")


def test_progress_only_rises_and_an_interrupt_anywhere_harms_nothing():
    game, told = buried_ace(), []
    text, notes = game.to_text(), complete(review_in_slices(game), told.append).notes
    assert told == sorted(told)
    assert (told[0], told[-1]) == (0, 1)
    for stop in (0, 0.3, 0.7, 0.9):

        def interrupt(done, stop=stop):
            if done >= stop:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            complete(review_in_slices(game), interrupt)
    assert (game.to_text(), ft.review(game).notes) == (text, notes)


def test_only_a_game_can_be_reviewed():
    with pytest.raises(TypeError, match="needs a Game"):
        ft.review(27)


def test_a_suspect_gets_no_note_unless_the_judge_finds_it_costly(monkeypatch):
    monkeypatch.setattr(Comparison, "is_costly", False)
    review = ft.review(buried_ace())
    assert (review.notes, review.accuracy < 50) == ([], True)


def test_a_mistake_that_the_network_misses_is_found_by_the_shuffles(monkeypatch):
    monkeypatch.setattr(turns, "estimate", lambda table: 0.5)
    assert [(note.step, note.loss) for note in ft.review(buried_ace()).notes] == [(0, 1)]


def test_the_gesture_at_fault_gets_the_note():
    game = game_of("w-f draw", "AS AS QH", "KS QS KS QS KH", hearts=(13, 11))
    assert [(note.step, note.moves) for note in ft.review(game).notes] == [(1, ("draw",))]


def test_with_two_cards_left_a_move_is_not_blamed_for_what_planner_would_miss():
    (game := ft.Game(position=ft.play_out(219, "cautious").positions()[153])).play("w-f draw")
    review = ft.review(game)
    assert (review.notes, review.luck, review.curve[0]) == ([], [], (0, 1))


def test_with_two_cards_left_a_note_names_the_card_that_loses():
    """The king of hearts goes home, but the king of spades covers the aces for good."""
    (note,) = ft.review(game_of("draw", "KS QS QS AS AS", "KS KH", hearts=(13, 12))).notes[:1]
    assert (note.step, note.loss) == (0, 0.5)
    assert "the game is proved lost if K♠ comes next." in note.reason


def test_with_two_cards_left_a_move_is_not_blamed_where_the_solver_gives_up(monkeypatch):
    def gives_up(position, verdict=assessment._verdict):
        return verdict(position).replace("unwinnable", "unknown")

    game = game_of("draw", "KS QS QS AS AS", "KS KH", hearts=(13, 12))
    monkeypatch.setattr(assessment, "_verdict", gives_up)
    assert ft.why(game.start, "draw").reason.endswith("either is fine.")


def test_a_card_is_not_called_fatal_while_the_player_can_still_save_the_game():
    table = game_of("", "KS QS QS AS AS", "KS KH", hearts=(13, 12)).start
    drawn = contrast_of(table, "w-f w-f draw", "draw")
    assert drawn.fatal_cards == ["KS"]
    assert replace(drawn, played=analysed(table, "")).fatal_cards == []


def test_with_two_cards_left_a_draw_is_judged_as_it_was_played(monkeypatch):
    table = game_of("w-f", "KS QS QS AS AS", "KS KH", hearts=(13, 12)).position.view()
    monkeypatch.setattr(contrasts, "estimate", lambda end: end.home)
    drawn = analysed(table, "draw")
    assert contrasts.at_its_best(drawn, analysed(table, "1-f w-f draw")) == drawn
