"""PNG and GIF, with the extra `pictures`."""

import sys

import pytest
from PIL import Image, ImageChops, ImageSequence

import ft_widget as ft
from tests.tables import set_up

RECORD = '[Deal "27"] draw 5-2+3-2 {Two cards go on the six, <b>in suit</b>.} draw <w-1> draw'
MARK = (0xB5, 0x24, 0xD9)


def has_mark(image):
    colours = image.convert("RGB").getcolors(2**24)
    return any(max(abs(a - b) for a, b in zip(it, MARK, strict=True)) < 20 for _, it in colours)


def film(path, **options):
    ft.Game.from_text(RECORD).to_gif(path, width=400, progress=False, **options)
    with Image.open(path) as gif:
        return [(it.convert("RGB"), it.info["duration"]) for it in ImageSequence.Iterator(gif)]


def test_a_png_has_its_width_marks_theme_and_caption(tmp_path):
    def png(*marks, **options):
        ft.Position.from_deal(27).to_png(tmp_path / "a.png", *marks, width=400, **options)
        with Image.open(tmp_path / "a.png") as image:
            return image.convert("RGB")

    plain, marked = png(caption="♠ ø"), png("3-7", theme="dark")
    assert plain.width == 400
    assert (has_mark(marked), has_mark(plain)) == (True, False)
    assert marked.getpixel((2, 2)) != plain.getpixel((2, 2))
    assert ImageChops.difference(plain, png(caption="♥ å")).getbbox()


def test_a_width_out_of_range_is_refused(tmp_path):
    with pytest.raises(ft.GameError, match="from 200 to 4000 pixels, not 199"):
        ft.Position.from_deal(27).to_png(tmp_path / "a.png", width=199)


def test_a_gif_has_a_frame_for_each_step_and_rests_on_comments_and_marks(tmp_path):
    frames, times = zip(*film(tmp_path / "a.gif"), strict=True)
    assert [has_mark(frame) for frame in frames] == [False] * 4 + [True, False]
    assert times == (1550, 550, 280, 4250, 2050, 3550)


def test_a_stretch_at_speed_still_leaves_time_to_read(tmp_path):
    assert [time for _, time in film(tmp_path / "a.gif", start=2, stop=4, speed=5)][1] == 2580


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"start": 3, "stop": 1}, "not 3 and 1"), ({"stop": 6}, "6"), ({"speed": 0}, "speed")],
)
def test_a_refused_gif_leaves_the_old_file(tmp_path, options, cause):
    (path := tmp_path / "a.gif").write_text("old")
    with pytest.raises(ft.GameError, match=cause):
        film(path, **options)
    assert path.read_text() == "old"


@pytest.mark.parametrize("module", ["resvg_py", "PIL", "matplotlib"])
def test_without_the_extra_they_say_what_to_install(tmp_path, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    game = ft.Game(27)
    for write, name in (game.to_gif, "a.gif"), (game.position.to_png, "a.png"):
        with pytest.raises(ModuleNotFoundError, match=r"pip install .*\[pictures\]"):
            write(tmp_path / name)
    assert game.position.to_svg().startswith("<svg")


def test_marks_or_another_format_are_not_taken_for_the_files_name(tmp_path):
    for write in ft.Game(27).to_gif, ft.Game(27).position.to_png:
        for name in "5-2", "a.jpg":
            with pytest.raises(ft.GameError, match="must end in"):
                write(tmp_path / name)


def test_a_gif_lights_all_the_cards_that_moved(tmp_path):
    def lit(move, step=1):
        game = ft.Game(position=set_up("8S 7S 6S / KD 9S / AH", "5S", "josephine"))
        game.play(move)
        game.to_gif(tmp_path / "a.gif", start=step, stop=step, width=400, progress=False)
        with Image.open(tmp_path / "a.gif") as gif:
            red, _, blue = gif.convert("RGB").split()
        yellow = ImageChops.subtract(red, blue).point(lambda it: 40 < it < 80)
        return sum(yellow.histogram()[1:])

    assert lit("1-2/3") > 1.3 * lit("1-4") > 0
    assert lit("3-f") > 1.5 * lit("3-f", step=0)


def test_an_emoji_that_the_font_lacks_is_left_out(tmp_path):
    def png(caption):
        ft.Position.from_deal(27).to_png(tmp_path / "a.png", caption=caption, width=400)
        return (tmp_path / "a.png").read_bytes()

    assert png("Won 🎉👍🏽🇳🇴🧑‍🚀 with 5♠") == png("Won with 5♠") != png("Won with 5")
