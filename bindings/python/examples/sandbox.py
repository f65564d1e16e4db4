"""A sandbox in pygame. Drag to draw, press 1 to 6 for a material, and right-click for a blast."""

import numpy as np
import pygame

import ashfall

WIDTH, HEIGHT, SCALE = 320, 180, 3
BRUSHES = ["sand", "water", "wood", "oil", "lava", "air"]


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((WIDTH * SCALE, HEIGHT * SCALE))
    pygame.display.set_caption(", ".join(f"{i} {name}" for i, name in enumerate(BRUSHES, 1)))
    clock = pygame.time.Clock()

    world = ashfall.World(WIDTH, HEIGHT)
    world.draw(ashfall.line(100, 179, 180, 110, 3), "wood")
    world.schedule("draw", ashfall.rect(160, 0, 4, 1), {"every": 1, "until": 900}, material="water")

    # The surface shares the array's memory, so a repaint is all that it needs.
    pixels = np.zeros((HEIGHT * SCALE, WIDTH * SCALE, 4), np.uint8)
    picture = pygame.image.frombuffer(pixels.data, screen.get_size(), "RGBX")

    brush = BRUSHES[0]
    while True:
        x, y = (each // SCALE for each in pygame.mouse.get_pos())
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN and 0 <= event.key - pygame.K_1 < len(BRUSHES):
                brush = BRUSHES[event.key - pygame.K_1]
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
                world.blast(x, y, 24)
        if pygame.mouse.get_pressed()[0]:
            world.draw(ashfall.circle(x, y, 4), brush)

        world.step()
        world.repaint(pixels, scale=SCALE)
        screen.blit(picture, (0, 0))
        pygame.display.flip()
        clock.tick(ashfall.TICKS_PER_SECOND)


if __name__ == "__main__":
    main()
