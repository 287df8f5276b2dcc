"""Every colour in the pictures."""

Colour = tuple[int, int, int]

FELT = (20, 104, 72)
DARK_FELT = (14, 78, 56)
SHADOW = (6, 38, 28)
WHITE = (253, 252, 248)
GREY = (176, 184, 192)
BLACK = (24, 26, 34)
RED = (204, 28, 44)
PINK = (255, 172, 164)
GOLD = (255, 204, 72)
MINT = (132, 240, 168)
GREEN = (68, 184, 132)
BLUE = (44, 92, 188)
NAVY = (28, 48, 112)
SKIN = (248, 212, 176)
SLATE = (68, 74, 88)

# The colours that meet at an edge, which is smoothed with the shades between them.
_NEIGHBOURS = {
    FELT: (SHADOW, WHITE, GOLD, RED, GREY, MINT, BLUE),
    DARK_FELT: (WHITE, GOLD, RED, PINK, MINT),
    WHITE: (SHADOW, BLACK, RED, GOLD, BLUE, NAVY, GREY, SKIN),
    BLACK: (GOLD, MINT, PINK, GREY, SKIN, SLATE, DARK_FELT, GREEN),
    GOLD: (RED, NAVY, SHADOW),
    SKIN: (RED, NAVY),
    BLUE: (NAVY,),
}
_STEPS = 8  # A PNG palette holds 256 shades in all.

SHADES = sorted(
    {
        tuple(start + (end - start) * step // _STEPS for start, end in zip(one, other, strict=True))
        for one, others in _NEIGHBOURS.items()
        for other in others
        for step in range(_STEPS + 1)
    }
)
