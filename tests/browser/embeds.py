"""A post with five replays and a style of its own, which the tests open in each browser."""

import ft_widget as ft
from tests.games import WON

LONG = "A long comment, which a reader must be able to read to its end. " * 8
HOSTILE = "</script></div>'\"><img src=x onerror=alert(1)> &amp; $x$ {{ a }} `b`\n\n    ø"
STYLE = """
html { font-size: 27px }
body { max-width: 760px; margin: auto; font: italic 20px/2 serif; letter-spacing: 1px }
* { box-sizing: content-box; text-transform: uppercase !important; text-align: center !important }
div { padding: 2px; border: 1px dotted teal; word-spacing: 9px; direction: rtl }
button, select, input { min-width: 120px !important; background: red !important }
svg { display: none !important }
img { border: 3px solid red }
.ft-board, .ft-card, .ft-button { opacity: 0.2 }
"""
BOARDS = """[...document.querySelectorAll(".ft-replay")]
  .map((it) => it.shadowRoot?.querySelector(".ft-board")).filter(Boolean)"""
# All that the page's own elements look like, and what else is the page's.
LOOKS = """() => {
  const look = (it) => {
    const [style, { x, y, width, height }] = [getComputedStyle(it), it.getBoundingClientRect()];
    const values = [...style].map((name) => `${name}: ${style.getPropertyValue(name)}`);
    return [values, x, y, width, height];
  };
  const { documentElement: root, body } = document;
  return [
    [root, body, ...document.querySelectorAll("[data-own]")].map(look),
    [root, body].map((it) => it.cloneNode().outerHTML), document.head.innerHTML,
    document.title, location.hash, scrollY, root.scrollWidth, document.activeElement.tagName,
  ];
}"""
# Each board's step, the cards on top, its theme, and whether the page's style has got into it.
SHOWN = f"""() => {BOARDS}.map((board) => {{
  const tops = [...board.querySelectorAll("[data-top]")]
    .map(({{ dataset }}) => [dataset.in, dataset.card]);
  const words = getComputedStyle(board.querySelector(".ft-step"));
  return [
    board.querySelector(".ft-step").textContent,
    Object.fromEntries(tops.filter(([pile]) => Number(pile))),
    board.dataset.theme,
    [words.fontSize, words.fontStyle, words.textTransform, words.direction, words.wordSpacing],
    board.querySelector("[data-action=forward]").offsetWidth,
  ];
}})"""


def five_replays():
    """The HTML of each, with its game and the steps at which it starts and stops."""
    won = ft.Game(27)
    won.play(WON[27])
    won.set_comment(30, LONG)
    won.tags["Title"] = "A won game"
    odd, lucas = ft.Game(28), ft.Game(29, rules="lucas")
    odd.comment = odd.tags["Title"] = HOSTILE
    for game in odd, lucas:
        game.play("draw draw draw")
    return [
        (won.to_embed(), won, 0, won.length),
        (odd.to_embed(moves=True), odd, 0, 3),
        (won.to_embed(start=30, stop=40), won, 30, 40),
        (lucas.to_embed(language="nb"), lucas, 0, 3),
        (won.to_embed(), won, 0, won.length),
    ]


def post(parts):
    """Each part has a place of one size, so that the rest of the page can be compared."""
    own = '<p data-own>Words</p><button data-own>Press</button><input data-own value="a">'
    places = "".join(f'{own}<section style="height:1000px">{it}</section>' for it in parts)
    head = '<meta name="viewport" content="width=device-width"><title>A post</title>'
    return f"<!doctype html>{head}<style>{STYLE}</style><h1 data-own>A post</h1>{places}{own}"


def as_shown(game, step, stop, theme="light"):
    columns = enumerate(game.positions()[step].tableau, 1)
    tops = {str(number): column[-1] for number, column in columns if column}
    return [f"{step} / {stop}", tops, theme, ["13px", "normal", "none", "ltr", "0px"], 30]
