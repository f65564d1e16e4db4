"""Times a frame through the package against the bare C calls, and then some small calls."""

import statistics
import time
import timeit
from collections.abc import Callable

import ashfall
from ashfall._objects import lib

WIDTH, HEIGHT, FRAMES = 960, 540, 600


def sloshing_world() -> ashfall.World:
    world = ashfall.World(WIDTH, HEIGHT)
    world.draw(ashfall.rect(0, 100, 400, 440), "water")
    world.draw(ashfall.rect(500, 0, 300, 200), "sand")
    return world


def seconds(work: Callable[[], object]) -> float:
    start = time.thread_time()
    work()
    return time.thread_time() - start


def time_frames() -> None:
    """Two equal worlds take turns, so that each pair of frames does the same work."""
    world, twin = sloshing_world(), sloshing_world()
    assert twin._allocation is not None
    address, pixels = twin._allocation.address, twin.paint()
    view, rows = lib.ash_default_view(address), pixels.ctypes.data

    def in_python() -> None:
        world.step()
        world.paint()

    def in_c() -> None:
        lib.ash_world_step(address)
        lib.ash_world_paint(address, view, rows, WIDTH * 4)

    pairs = [(seconds(in_python), seconds(in_c)) for _ in range(FRAMES)]
    python, c = (statistics.mean(each) * 1e3 for each in zip(*pairs, strict=True))
    print(f"step and paint: {python:.3f} ms, and in C {c:.3f} ms: {python / c:.3f} times")


def time_small_calls() -> None:
    world = ashfall.World(64, 48)
    names = {"world": world, "hero": world.create_character(30, 48), "rect": ashfall.rect}
    for code in [
        "world.tick",
        "world.step()",
        "world.cell(3, 4)",
        "world.draw(rect(3, 4, 1, 1), 'stone')",
        "world.cast_ray(0, 0, 9, 9)",
        "hero.steer(move=1)",
        "hero.info",
        "world.paint(width=1, height=1)",
    ]:
        best = min(timeit.repeat(code, timer=time.thread_time, number=2000, globals=names))
        print(f"{code}: {best / 2000 * 1e6:.1f} µs")


if __name__ == "__main__":
    time_frames()
    time_small_calls()
