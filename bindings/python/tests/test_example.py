import runpy
from pathlib import Path

import pygame


def test_the_pygame_example_shows_falling_water(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    frames = iter([[]] * 20 + [[pygame.event.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    runpy.run_path(Path(__file__).parents[1] / "examples/sandbox.py", run_name="__main__")
    under_tap = pygame.surfarray.array3d(pygame.display.get_surface())[480:492, :30]
    assert under_tap[..., 2].max() > 150
