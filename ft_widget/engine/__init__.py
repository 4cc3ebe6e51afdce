"""The rules of Forty Thieves and its relatives, and games played by them.

Position, View and Game show users only what the manual lists. The other packages work with what
lies inside them: a Table, from `table_of`, and a History, from `history_of`.
"""

from .errors import (
    AmbiguousMove,
    GameError,
    IllegalMove,
    InvalidNotation,
    InvalidPosition,
    InvalidRecord,
    quote,
)
from .rules.cards import DECK, KING, PLACE_IN_DECK, SIGNS, SUITS, Card, card_of, find_card, label
from .rules.deals import LARGE_DEALS, check_deal, is_typed_deal, random_deal, read_deal, spell_deal
from .rules.finish import finish
from .rules.game_rules import (
    FORTY_THIEVES,
    GAMES,
    AnyRules,
    Rules,
    agreed,
    check_rules,
    dealt_stock,
    find_rules,
    game_title,
)
from .rules.moves import (
    COLUMNS,
    DRAW,
    FOUNDATIONS,
    HOME,
    MOVES_BY_TEXT,
    STOCK,
    WASTE,
    Line,
    Move,
    between,
    find_move,
    first_turn,
    moves_of,
)
from .rules.notation import PILE_NAMES, Moves, actions, plain, read_move, read_turn, words_of
from .rules.position import Position, View, position_of, turn_of
from .rules.position_base import table_of
from .rules.relatives import is_relative
from .rules.shortcuts import longest_run, move_run, send_safe_cards_home
from .rules.table import Heights, Pile, Table, breaks, builds_on, no_column, pile_name, run_length
from .rules.two_decks import check_two_decks, count_cards, read_heights, read_pile, read_tableau
from .tree import limits
from .tree.game import Game, as_game, as_view, history_of, unplayed
from .tree.history import History, read_steps
from .tree.marks import Mark, Spot, drawn, home_spot, read_marks, spell_mark, toggled, top_spot
from .tree.nodes import Node, Step, descendants, moves_between, view_at, walk
from .tree.tags import RESERVED_TAGS, TAG_NAME
from .tree.tree import Tree
from .whole_numbers import check_count, check_positive, check_seed, whole_number
