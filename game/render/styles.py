"""How a mesh is drawn, as bits. With none it is an ordinary solid."""

FACES_VIEW = 1  # it turns about the vertical, so that its +z points at the camera
FOLLOWS_HEADING = 2  # with FACES_VIEW: mirrored while its instance's +x points left on screen
FOLLOWS_GRID = 4  # with FACES_VIEW: mirrored in every other quarter turn, so that a row of walls stays in line
PAINTED_LIGHT = 8  # its texture has its own light and shade, so it only dims at night, and is never smoothed
BLENDED = 16  # its texture's alpha mixes it with what was drawn before
DECAL = 32  # it only colours what it lies on, which keeps its own depth and id
COVERS = 64  # it is drawn over whatever came before, even if that is nearer
PAVED = 128  # on pictured ground it shows the picture, in which it is painted

SPRITE = FACES_VIEW | PAINTED_LIGHT
