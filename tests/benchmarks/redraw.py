"""A full flat redraw of colour, depth and id, against Mesa's llvmpipe and against pygame.draw.polygon."""

import gc
import os

import numpy as np
import pygame

from game.geometry.view import View
from game.render.canvas import Backdrop, repaint
from game.render.lens import camera_lens
from game.render.light_maps import NO_MAPS
from game.render.pipeline import Pipeline
from game.render.raster import CELL, new_buffers
from game.render.scene import shading_of
from game.scene.builder import SceneBuilder
from tests.benchmarks.hills import SIZE, walking_hills
from tests.benchmarks.timing import medians, ratio

_CORNERS = """#version 330
in vec3 place; in uvec2 paint; flat out uvec2 both;
void main() { gl_Position = vec4(place, 1); both = paint; }"""
_PIXELS = "#version 330\nflat in uvec2 both; {}\nvoid main() {{ {} }}"
_TWO_TARGETS = "layout(location = 0) out {} colour; layout(location = 1) out {} id;"
_BYTES = "vec4(uvec4(both.{}) >> uvec4(0, 8, 16, 24) & 255u) / 255.0"
# Ways to hold 32 bits of colour and 32 of id: the shader's outputs and body, and each target's components and type.
_FORMATS = {
    "RG32UI": ("out uvec2 pair;", "pair = both;", [(2, "u4")]),
    "RGBA16UI": ("out uvec4 four;", "four = both.xxyy >> uvec4(0, 16, 0, 16) & 65535u;", [(4, "u2")]),
    "R32UI twice": (_TWO_TARGETS.format("uint", "uint"), "colour = both.x; id = both.y;", [(1, "u4")] * 2),
    "RGBA8 and R32UI": (
        _TWO_TARGETS.format("vec4", "uint"),
        f"colour = {_BYTES.format('x')}; id = both.y;",
        [(4, "f1"), (1, "u4")],
    ),
    "RGBA8 twice": (
        _TWO_TARGETS.format("vec4", "vec4"),
        f"colour = {_BYTES.format('x')}; id = {_BYTES.format('y')};",
        [(4, "f1")] * 2,
    ),
}


class Redraw:
    """Ours, with every model in full detail: it culls, projects, lights, sorts, clears and fills."""

    def __init__(self, scene, target, zoom):
        lens = camera_lens(View(target, SIZE, zoom).camera)
        self.corner = left, top = lens.window[0] // CELL * CELL, lens.window[1]
        self._scene, self._lens = scene, lens.through((left, top, left + SIZE[0], top + SIZE[1]))
        self.pipeline, self.buffers = Pipeline(scene.land, scene.meshes), new_buffers(*SIZE, left, top)
        self._flat = Backdrop((0, 0), (0.0, 1.0)), shading_of(scene, lens, NO_MAPS)
        self()

    def __call__(self):
        self.project()
        self.fill()

    def project(self):
        self.pipeline.begin(self._lens, self._scene.light)
        self.pipeline.add_land()
        self.pipeline.add(self._scene.standing)
        self.pipeline.add(self._scene.objects)

    def fill(self):
        taken = np.zeros(1, np.int64)
        repaint(self.buffers, self._lens.window, self.pipeline.batch(), *self._flat, taken, self.pipeline.spans)


def _redraws(art, *zooms):
    world = walking_hills().world
    scene = SceneBuilder(art, world.terrain).build(world).scene
    return {zoom: Redraw(scene, world.terrain.centre((128, 128)), zoom) for zoom in zooms}


def llvmpipe():
    """A context on one thread, with the depth test on."""
    os.environ.update(LP_NUM_THREADS="0", LIBGL_ALWAYS_SOFTWARE="1", GALLIUM_DRIVER="llvmpipe")
    os.environ.setdefault("EGL_PLATFORM", "surfaceless")
    import moderngl

    try:
        gl = moderngl.create_standalone_context(backend="egl")
    except Exception as error:  # moderngl raises nothing narrower
        raise ImportError(f"Mesa's EGL can't be loaded ({error})") from error
    assert "llvmpipe" in gl.info["GL_RENDERER"]
    gl.enable(gl.DEPTH_TEST)
    return gl


def _their_redraw(gl, ours, outputs, body, targets):
    """It is first checked to draw what we do."""
    program = gl.program(vertex_shader=_CORNERS, fragment_shader=_PIXELS.format(outputs, body))
    buffers = [gl.renderbuffer(SIZE, components, dtype=kind) for components, kind in targets]
    target = gl.framebuffer(buffers, gl.depth_renderbuffer(SIZE))
    mesh = gl.vertex_array(program, [(gl.buffer(vertices_of(ours).tobytes()), "3f 2u", "place", "paint")])

    def redraw():
        target.use()
        target.clear()
        mesh.render()
        gl.finish()

    redraw()
    read = (target.read(components=each[0], attachment=number, dtype=each[1]) for number, each in enumerate(targets))
    drawn = np.dstack([np.frombuffer(data, np.uint32).reshape(SIZE[1], SIZE[0], -1) for data in read])
    same = ((drawn[..., 0] == ours.buffers.colour) & (drawn[..., 1] == ours.buffers.ids)).mean()
    assert same > 0.998, f"only {same:.2%} of the pixels agree"
    return redraw


def against_llvmpipe(art):
    """It gets our triangles already culled, projected, lit and uploaded, and nothing is read back."""
    gl = llvmpipe()
    rows = []
    for zoom, ours in _redraws(art, 128, 64, 16).items():
        peers = {name: _their_redraw(gl, ours, *parts) for name, parts in _FORMATS.items()}
        _, fastest = min(zip(medians(7, *peers.values()), peers, strict=True))
        note = f"{ours.pipeline.count:,} triangles, into {fastest}"
        rows.append(ratio(f"redraw_vs_llvmpipe_zoom_{zoom}", *medians(31, ours, peers[fastest]), note))
    gl.release()
    return [("redraw_vs_llvmpipe", min(value for _, value, _ in rows), "the worst of the next three"), *rows]


def vertices_of(redraw):
    triangles = redraw.pipeline.triangles
    vertices = np.zeros((len(triangles), 3), [("place", "f4", 3), ("paint", "u4", 2)])
    for corner in range(3):
        x, y = triangles[f"x{corner}"].astype(float), triangles[f"y{corner}"].astype(float)
        depth = triangles["depth_dx"] * (x - triangles["x0"]) + triangles["depth_dy"] * (y - triangles["y0"])
        across, down = (np.array([x, y]).T - redraw.corner).T / np.reshape(SIZE, (2, 1)) * 2 - 1
        vertices["place"][:, corner] = np.stack([across, down, (triangles["depth"] + depth) / -512], axis=1)
        vertices["paint"][:, corner] = np.stack([triangles["colour"], triangles["id"]], axis=1)
    return vertices


def against_polygon(art):
    ours, surface, polygon = _redraws(art, 16)[16], pygame.Surface(SIZE, depth=32), pygame.draw.polygon

    def painters_lists():
        """Far to near, with objects over the ground they stand on, as the lists that pygame reads fastest."""
        triangles = ours.pipeline.triangles
        order = np.argsort(triangles["depth"] + 0.6 * (triangles["id"] >> 28 > 0))
        corners = triangles.view(np.float32).reshape(len(triangles), -1)[order, :6].reshape(-1, 3, 2) - ours.corner
        gc.disable()  # collecting while making so many lists would be most of its time
        lists = (triangles["colour"][order] & 0xFFFFFF).tolist(), corners.astype(int).tolist()
        gc.enable()
        return lists

    def paint(colours, corners):
        surface.fill(0)
        for colour, points in zip(colours, corners, strict=True):
            polygon(surface, colour, points)

    ready = painters_lists()
    paint(*ready)
    greens = pygame.surfarray.array_green(surface).T.astype(int), (ours.buffers.colour >> 8 & 255).astype(int)
    assert (abs(greens[0] - greens[1]) < 24).mean() > 0.9, "the two pictures differ"
    whole, their_whole, fill, their_fill = medians(
        15, ours, lambda: (ours.project(), paint(*painters_lists())), ours.fill, lambda: paint(*ready)
    )
    yield ratio("redraw_vs_polygon", whole, their_whole, f"{len(ready[0]):,} triangles")
    yield ratio("fill_vs_polygon", fill, their_fill, "from triangles that are ready for each")
