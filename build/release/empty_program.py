"""A minimal pygame and numpy program. Frozen, it is the baseline for start-up time."""

import numpy
import pygame

pygame.display.init()
window = pygame.Window("VGALIFE", (1280, 720))
window.get_surface().fill(tuple(numpy.full(3, 200)))
window.flip()
while pygame.event.wait().type not in (pygame.QUIT, pygame.KEYDOWN):
    window.flip()
