"""A full textured redraw of colour, depth and id, against Mesa's llvmpipe with the same triangles and sampling."""

from dataclasses import replace

import numpy as np

from game.base.texture import Texture
from game.render import ids
from game.render.mapping import FILTERED
from game.render.meshes import TEXTURED_FACE, instances, joined
from game.render.packing import MeshPacker, Shape
from game.render.textures import NO_TEXTURES, TexturePacker
from game.scene.builder import SceneBuilder
from tests.benchmarks.hills import SIZE, walking_hills
from tests.benchmarks.redraw import Redraw, llvmpipe, vertices_of
from tests.benchmarks.timing import medians, ratio

_SIDE = 1024
_TEXELS_A_UNIT = 64
_CORNERS = """#version 330
in vec3 place; in uvec2 paint; in vec2 uv;
out vec2 at; flat out vec3 factor; flat out uvec2 both;
void main() {
  gl_Position = vec4(place, 1); at = uv; both = paint;
  factor = vec3((uvec3(paint.x) >> uvec3(16, 8, 0)) & 255u) / 128.0;
}"""
_PIXELS = """#version 330
uniform sampler2D picture; in vec2 at; flat in vec3 factor; flat in uvec2 both;
layout(location = 0) out vec4 colour; layout(location = 1) out uint id;
void main() {
  vec4 texel = texture(picture, at);
  if (texel.a < 0.5) discard;
  colour = vec4(texel.rgb * factor, 1); id = both.y;
}"""


def against_llvmpipe(art):
    """It gets our triangles already culled, projected, lit and uploaded, grouped by the level that we chose."""
    gl = llvmpipe()
    program = gl.program(vertex_shader=_CORNERS, fragment_shader=_PIXELS)
    buffers = [gl.renderbuffer(SIZE, 4), gl.renderbuffer(SIZE, 1, dtype="u4")]
    target = gl.framebuffer(buffers, gl.depth_renderbuffer(SIZE))
    world = walking_hills().world
    scene = _textured(SceneBuilder(art, world.terrain).build(world).scene, world.terrain)
    rows = []
    for zoom in (128, 64, 16):
        ours = _TexturedRedraw(scene, world.terrain.centre((128, 128)), zoom)
        draws = list(_draws(gl, program, ours, scene.meshes.textures))

        def theirs(draws=draws):
            target.use()
            target.clear()
            for picture, mesh in draws:
                picture.use()
                mesh.render()
            gl.finish()

        theirs()
        colours = np.frombuffer(target.read(components=3), np.uint8).reshape(SIZE[1], SIZE[0], 3).astype(int)
        owners = np.frombuffer(target.read(components=1, attachment=1, dtype="u4"), np.uint32).reshape(SIZE[::-1])
        own = np.stack([ours.buffers.colour >> shift & 255 for shift in (16, 8, 0)], axis=-1)
        same = ((abs(colours - own).max(axis=-1) <= 8) & (owners == ours.buffers.ids)).mean()
        assert same > 0.97, f"only {same:.2%} of the pixels agree"
        filtered = np.mean(ours.pipeline.batch().mappings["style"][: ours.pipeline.count] & FILTERED > 0)
        note = f"{ours.pipeline.count:,} triangles, {filtered:.0%} filtered, {same:.1%} of pixels alike"
        rows.append(ratio(f"textured_vs_llvmpipe_zoom_{zoom}", *medians(21, ours, theirs), note))
    gl.release()
    return [("textured_vs_llvmpipe", min(value for _, value, _ in rows), "the worst of the next three"), *rows]


class _TexturedRedraw(Redraw):
    def project(self):
        self.pipeline.begin(self._lens, self._scene.light)
        self.pipeline.add_land(ground=False)
        self.pipeline.add(self._scene.standing)
        self.pipeline.add(self._scene.objects)


def _textured(scene, terrain):
    """Every face of every model gets a part of one picture with holes, and the ground becomes such models too."""
    dice = np.random.default_rng(0)
    pixels = dice.integers(60, 200, (_SIDE // 4, _SIDE // 4, 4), np.uint8).repeat(4, axis=0).repeat(4, axis=1)
    pixels[..., 3] = np.where(dice.random((64, 64)) < 0.1, 0, 255).repeat(16, axis=0).repeat(16, axis=1)
    packer = MeshPacker(scene.meshes)
    ground = [instances(packer.add([_chunk(terrain, x, y)]), (x, 0, y), id=ids.GROUND) for x, y in _chunks(terrain)]
    meshes = packer.packed()
    table = meshes.table.copy()
    faces = np.zeros(len(meshes.faces), TEXTURED_FACE)
    faces["corners"], faces["colour"] = meshes.faces, meshes.colours
    for row in table:
        some = faces[row["first_face"] : row["stop_face"]]
        some["uvs"] = _laid_flat(meshes.vertices[row["first_vertex"] + some["corners"]], dice)
    table["first_textured"], table["stop_textured"] = table["first_face"], table["stop_face"]
    table["stop_face"] = table["first_face"]
    textures = TexturePacker(NO_TEXTURES)
    faces["level"] = textures.add(Texture(pixels))
    meshes = meshes._replace(textured=faces, table=table, textures=textures.packed())
    standing, objects = joined([scene.standing, *ground]), scene.objects.copy()
    for group in (standing, objects, scene.land.scenery):
        group["tint"] = 0
    return replace(scene, meshes=meshes, standing=standing, objects=objects)


def _chunks(terrain):
    return [(x, y) for y in range(0, terrain.height, 8) for x in range(0, terrain.width, 8)]


def _chunk(terrain, left, top):
    y, x = np.indices((9, 9)).reshape(2, -1)
    first = np.flatnonzero((x < 8) & (y < 8))
    faces = (first[:, None, None] + np.array([(0, 9, 10), (0, 10, 1)])).reshape(-1, 3)
    return Shape(np.column_stack([x, terrain.surface(x + left, y + top), y])[None], faces, np.full(128, 0xB0E090))


def _laid_flat(triangles, dice):
    """Each triangle, unstretched, somewhere on the picture."""
    sides = triangles - triangles[:, :1]
    along = sides[:, 1]
    across = np.cross(np.cross(along, sides[:, 2]), along)
    axes = np.stack([axis / (np.linalg.norm(axis, axis=1, keepdims=True) + 1e-12) for axis in (along, across)], axis=2)
    return sides @ axes * _TEXELS_A_UNIT / _SIDE + dice.uniform(0.25, 0.75, (len(triangles), 1, 2))


def _draws(gl, program, ours, textures):
    """Each level is a plain texture of its own, so that llvmpipe spends nothing on choosing one."""
    triangles = ours.pipeline.triangles
    mappings = ours.pipeline.batch().mappings[: len(triangles)]
    flat = vertices_of(ours)
    vertices = np.zeros(flat.shape, [("place", "f4", 3), ("paint", "u4", 2), ("uv", "f4", 2)])
    vertices["place"], vertices["paint"] = flat["place"], flat["paint"]
    for corner in range(3):
        x, y = (triangles[f"{axis}{corner}"] - triangles[f"{axis}0"] for axis in "xy")
        for axis, name in enumerate("uv"):
            vertices["uv"][:, corner, axis] = mappings[name] + mappings[f"{name}_dx"] * x + mappings[f"{name}_dy"] * y
    keys = triangles["level"] * 2 + (mappings["style"] & FILTERED > 0)
    for key in np.unique(keys).tolist():
        start, width, height = textures.levels[key // 2].tolist()[:3]
        texels = textures.texels[start:][: (width + 2) * (height + 2)].reshape(-1, width + 2)[1:-1, 1:-1]
        rgba = np.stack([texels >> shift for shift in (16, 8, 0, 24)], axis=-1).astype(np.uint8)
        picture = gl.texture((width, height), 4, rgba.tobytes())
        picture.filter = (gl.LINEAR if key % 2 else gl.NEAREST,) * 2
        picture.repeat_x = picture.repeat_y = False
        data = gl.buffer(vertices[keys == key].tobytes())
        yield picture, gl.vertex_array(program, [(data, "3f 2u 2f", "place", "paint", "uv")])
