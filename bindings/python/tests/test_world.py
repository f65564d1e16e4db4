import copy
import doctest
import re
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

import ashfall
from ashfall import World, circle, rect

TOP = Path(__file__).parents[3]


@pytest.fixture
def world():
    return World(64, 48, collapse=False)


def test_scenes_give_the_hashes_that_c_does():
    expected = (TOP / "tests/platforms/hashes.txt").read_text()
    for path in sorted((TOP / "tests/platforms/scenes").glob("*.yaml"))[:4]:
        world = ashfall.Scene.load_file(path).start(threads=2)
        world.step(400)
        assert re.search(rf"^{path.stem} +{world.hash:016x} ", expected, re.MULTILINE)


def test_the_docs_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (TOP / "docs/python.md").read_text(), re.DOTALL)
    exec("\n".join(blocks), {})
    assert blocks and doctest.testmod(ashfall).failed == 0


def test_sand_falls_and_none_is_lost(world):
    world.draw(rect(10, 0, 4, 4), "Sand")
    assert world.names[world.cell(10, 0).material] == "sand"
    world.step(200)
    assert world.tick == 200
    assert world.count()["sand"] == 16
    assert world.count_in(rect(0, 44, 64, 4)) == {"sand": 16}


def test_paint_gives_rows_and_writes_into_part_of_an_array(world):
    world.draw(rect(0, 0, 3, 1), "lava")
    pixels = world.paint(scale=2)
    assert pixels.shape == (96, 128, 4) and pixels.dtype == np.uint8
    assert pixels[0, 0, 0] > 2 * int(pixels[90, 0, 0])
    sheet = np.zeros((96, 200, 4), np.uint8)
    world.paint(scale=2, out=sheet[:, 10:138])
    assert (sheet[:, 10:138] == pixels).all() and not sheet[:, 138:].any()


def test_repaint_keeps_a_picture_up_to_date(world):
    pixels = np.zeros((48, 64, 4), np.uint8)
    assert world.repaint(pixels) == [ashfall.Region(0, 0, 64, 48)]
    world.draw(rect(3, 3, 2, 2), "stone")
    assert world.repaint(pixels)
    assert (pixels == world.paint()).all()


def test_cells_are_read_and_written_as_arrays(world):
    cells = np.zeros((48, 64), int)
    cells[40:, ::2] = world.material("stone")
    world.cells = cells
    assert (world.cells == cells).all()
    world.write(1, 2, [["wood", ashfall.NO_MATERIAL, "sand"]])
    assert [world.names[each] for each in world.read(1, 2, 3, 1)[0]] == ["wood", "air", "sand"]
    with pytest.raises(ValueError, match="read-only"):
        world.cells[0, 0] = 1


def test_copy_and_paste_keep_heat(world):
    world.draw(rect(0, 0, 4, 2), "metal")
    world.set_temperature(rect(0, 0, 4, 2), 300)
    world.paste((10, 10, 4, 2), world.copy((0, 0, 4, 2)))
    assert (world.read_temperatures(10, 10, 4, 2) == 300).all()


def test_options_change_only_what_they_name(world):
    body = world.create_body(rect(8, 8, 4, 4), "wood", name="crate", traits={"gravity_scale": 0})
    body.tune(user=2**63)
    world.step(30)
    traits = body.info.traits
    assert (traits.category, traits.user, body.info.y) == (1, 2**63, 10)
    assert world.bodies() == [body] == [world.body_named("crate")]
    assert world.create_body(**vars(body.copy())).info.cells == 16
    body.destroy()
    assert not body.exists and world.body_named("crate") is None


def test_a_character_follows_a_path_and_is_shot(world):
    hero = world.create_character(10, 48, traits={"harm": {"fire": 0}})
    assert hero.info.traits.harm["fire"] == 0 and hero.info.traits.harm["shot"] == 1
    path = world.find_path(hero, 50, 48)
    while hero.follow(path) == "moving":
        world.step()
    assert path.found and hero.info.x > 45
    world.create_shot(hero.info.x - 8, 42, 16, 0, attack={"damage": 25})
    world.step()
    hurts = [each for each in world.events() if each.kind == "character_hurt"]
    assert [(each.subject, each.amount) for each in hurts] == [(hero.id, 25)]


def test_filters_take_names_and_tags(world):
    world.draw(rect(0, 0, 2, 2), "gold")
    world.draw(rect(4, 0, 2, 2), "wood")
    assert world.dig(rect(0, 0, 9, 9), {"materials": ["any metal"]}) == {"gold": 4}
    [loop] = world.outlines(world.live_area)
    assert sorted(loop.tolist()) == [[4, 0], [4, 2], [6, 0], [6, 2]]


def test_scheduled_commands_come_back_with_their_cells(world):
    world.schedule("draw", ashfall.stamp(1, 1, [[2, 3]]), {"tick": 5, "every": 2})
    [(command, timing)] = world.scheduled()
    assert command.shape.cells.tolist() == [[2, 3]] and timing.every == 2


def test_snapshots_saves_and_copies_go_on_the_same(world, tmp_path):
    world.draw(circle(30, 10, 8), "water")
    world.save_file(tmp_path / "é.ash")
    snapshot = world.snapshot()
    others = [World.load(world.save()), World.load_file(tmp_path / "é.ash"), copy.copy(world)]
    world.step(5)
    world.restore(snapshot)
    for each in [world, *others]:
        each.step(20)
    assert [each.hash for each in others] == [world.hash] * 3


def test_a_notebook_gets_a_png(world):
    png = world._repr_png_()
    assert png.startswith(b"\x89PNG") and struct.unpack(">II", png[16:24]) == (640, 480)
    rows = np.frombuffer(zlib.decompress(png[41:-16]), np.uint8).reshape(480, -1)
    assert rows[:, 1:].tobytes() == world.paint(scale=10).tobytes()
    world.close()
    assert world._repr_png_() is None


def test_a_fire_burns_a_mask_in_a_palette():
    fire = ashfall.Fire(32, 24)
    fire.set_mask(np.full((4, 4), 255))
    fire.set_palette(ashfall.palette_parse("000000\n00ff00\n"))
    fire.settle()
    assert fire.read_heat().any()
    assert fire.paint()[..., 1].any() and not fire.paint()[..., 0].any()
