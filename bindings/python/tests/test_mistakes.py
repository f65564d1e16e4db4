"""A mistake raises Python's own error, and never ends the interpreter."""

import contextlib
import inspect
import json
import random
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import ashfall
from ashfall import World, rect

RAISED = {
    TypeError: [
        "World('64', 48)",
        "World(64, 48, sead=1)",
        "world.draw('sand', rect(0, 0, 1, 1))",
        "world.cell(1.5, 0)",
        "world.create_body(rect(0, 0, 2, 2), 'wood', traits={'kinematik': True})",
        "world.paint(out=np.zeros((48, 64, 4)))",
        "world.write(0, 0, np.zeros((2, 2)))",
        "world.restore(world)",
        "ashfall.Scene()",
    ],
    OverflowError: ["world.cell(2**32, 0)", "world.write(0, 0, [[65536]])"],
    ValueError: [
        "World(0, 48)",
        "World(64, 48, edges='round')",
        "world.draw(rect(0, 0, 1, 1), 'snad')",
        "world.paint(out=np.zeros((48, 63, 4), np.uint8))",
        "world.paint(out=np.zeros((48, 64, 4), np.uint8)[::-1])",
        "world.paint(scale=0)",
        "world.step(-1)",
        "world.read(0, 0, -1, 4)",
        "world.read_flow(world.live_area, 0)",
        "world.cells = np.zeros((64, 48), int)",
        "world.paste((0, 0, 4, 4), world.copy((0, 0, 4, 3)))",
        "world.create_body(rect(0, 0, 4, 4), 'wood', colors=np.zeros((4, 3, 4), int))",
        "world.apply('draw', rect(0, 0, 4, 4), body={'colors': np.zeros((1, 1, 4), int)})",
        "world.materials.add_text('')",
        "table = world.materials; world.close(); table.count",
        "world.close(); world.step()",
        "hero = world.create_character(9, 40); world.close(); hero.info",
        "hero = world.create_character(9, 40); hero.destroy(); hero.info",
        "World(8, 8).find_path(world.create_character(9, 40), 0, 0)",
        "World.load(world.save()[:-9])",
    ],
    OSError: ["World.load_file('no such file.ash')"],
}


@pytest.mark.parametrize(("kind", "code"), [(k, each) for k in RAISED for each in RAISED[k]])
def test_a_mistake_raises(kind, code):
    with pytest.raises(kind):
        exec(code, globals(), {"world": World(64, 48)})


def test_errors_name_the_cause():
    with pytest.raises(ashfall.FormatError, match=r"^mine\.yaml:2: ") as raised:
        ashfall.Materials().add_text("\nnonsense: 1", "mine.yaml")
    assert raised.value.line == 2
    with pytest.raises(ashfall.ArgumentError, match="did you mean 'water'"):
        World(8, 8).material("watr")


def test_every_c_function_is_called_by_a_method():
    api = json.loads((Path(__file__).parents[2] / "api.json").read_text())
    source = "".join(path.read_text() for path in Path(ashfall.__file__).parent.glob("*.py"))
    unused = {each["member"] for each in api["functions"] if f"lib.{each['name']}(" not in source}
    assert {each for each in unused if not each.endswith("_name")} == {"destroy", "suggest"}


def test_every_method_survives_any_arguments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chance = random.Random(1)
    world = World(64, 48)
    hero, body = world.create_character(9, 40), world.create_body(rect(30, 9, 4, 4), "wood")
    objects = [
        *(world, hero, body, world.create_hinge(body, None, 31, 10), world.create_light(1, 1)),
        *(world.create_shot(1, 1, 0, 0), world.snapshot(), ashfall.SaveWriter(world.definition)),
        *(ashfall.Fire(8, 8), ashfall.Materials(), ashfall.Scene.load_text("size: [8, 8]")),
    ]
    huge = 2**31 - 1
    numbers = [0, 1, 2, -1, 9, huge, -(2**31), 2**70, 0.5, float("nan"), True]
    values = [
        *(None, "", "sand", "draw", "\0", b"x", {}, [], (0, 0, 2, 2), (huge, 0, 2, 2)),
        *(rect(0, 0, 2, 2), {"kind": "circle", "radius": 9, "width": 2, "height": 2}),
        *({"kind": "stamp", "width": 2, "height": 2}, world.find_path(hero, 20, 40)),
        *(np.ones((2, 2), int), np.ones((2, 2, 4), np.uint8), world.copy((0, 0, 2, 2)), *objects),
    ]
    methods = [
        getattr(each, name)
        for each in objects
        for name, _ in inspect.getmembers(type(each), inspect.isfunction)
        if not name.startswith("_") and name not in ("close", "destroy", "step")
    ]
    accepted = 0
    for method in methods:
        parameters = inspect.signature(method).parameters.values()
        for _ in range(60):
            arguments = {
                each.name: chance.choice(numbers if each.annotation[:3] in "int flo" else values)
                for each in parameters
                if each.default is each.empty or chance.random() < 0.1
            }
            # Sizes that are merely huge would take the machine's memory.
            if any(arguments.get(key) is huge for key in ("width", "height", "scale")):
                continue
            with contextlib.suppress(TypeError, ValueError, OverflowError, ashfall.AshfallError):
                method(**arguments)
                accepted += 1
    assert accepted > 1000
    world.step()


def test_other_threads_run_during_a_step():
    world, in_step, seen = World(512, 512), [False], threading.Event()
    world.draw(rect(0, 0, 256, 400), "water")

    def watch():
        while not in_step[0]:
            time.sleep(0.001)
        seen.set()

    # A thread is then never made to give way, so the watcher runs only if a call lets it.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    threading.Thread(target=watch).start()
    in_step[0] = True
    for _ in range(2000):
        if not seen.is_set():
            world.step()
    ran = seen.is_set()
    sys.setswitchinterval(interval)
    assert ran


def test_threads_take_turns_on_one_world():
    worlds = [World(96, 96), World(96, 96)]
    for each in worlds:
        each.draw(rect(10, 10, 60, 40), "water")
    worlds[0].step(200)

    def run():
        for _ in range(50):
            worlds[1].step()
            worlds[1].paint()

    threads = [threading.Thread(target=run) for _ in range(4)]
    for each in threads:
        each.start()
    for each in threads:
        each.join()
    assert worlds[1].hash == worlds[0].hash


def test_a_world_can_be_closed_while_another_thread_steps_it():
    world, running, errors = World(256, 256), threading.Event(), []
    world.schedule("draw", rect(0, 0, 256, 9), {"every": 1}, material="water")

    def run():
        running.set()
        try:
            world.step(10**9)
        except ashfall.ArgumentError as error:
            errors.append(str(error))

    thread = threading.Thread(target=run)
    thread.start()
    running.wait()
    while world.tick < 3:
        pass
    world.close()
    thread.join()
    assert errors == ["this World has been closed"]
