"""glTF's materials, reduced to a colour, a texture and whether they glow."""

import math
from dataclasses import dataclass
from urllib.parse import unquote

import numpy as np

from game.base.arrays import Floats
from game.base.texture import Wrap
from game.content.meshes.file_limits import NAMED_BYTES, NAMED_FILES
from game.content.meshes.gltf.accessors import Accessors, data_in, is_data_uri
from game.content.meshes.gltf.document import Document
from game.content.meshes.gltf.extensions import KTX2, refusal_of
from game.content.meshes.gltf.schema import Material, Sampler, TextureTransform, TextureUse
from game.content.meshes.model_images import ModelImage, ModelImages, TexturePlan

_WRAPS = {33071: Wrap.CLAMP, 33648: Wrap.MIRROR}
_LEAST_GLOW = 0.5
_BLACK = 0.01


@dataclass(frozen=True, eq=False)
class Surface:
    colour: Floats  # linear red, green and blue
    texture: TexturePlan | None
    uv_set: int
    transform: TextureTransform
    double_sided: bool
    glows: bool

    def transformed(self, uvs: Floats) -> Floats:
        cosine, sine = math.cos(self.transform.rotation), math.sin(self.transform.rotation)
        moved: Floats = (uvs * self.transform.scale) @ np.array([[cosine, -sine], [sine, cosine]])
        moved += self.transform.offset
        return moved


class Materials:
    def __init__(self, document: Document, accessors: Accessors, images: ModelImages) -> None:
        self._document = document
        self._accessors = accessors
        self._images = images
        self._surfaces: dict[int | None, Surface] = {}
        self._opened: dict[int, ModelImage | None] = {}

    def surface(self, index: int | None, place: str) -> Surface:
        if index not in self._surfaces:
            materials = self._document.root.materials
            material = Material() if index is None else self._document.entry(materials, index, "material", place)
            self._surfaces[index] = self._surface(material, f"materials[{index}]")
        return self._surfaces[index]

    def _surface(self, material: Material, place: str) -> Surface:
        factor = material.pbr_metallic_roughness.base_color_factor
        use = material.pbr_metallic_roughness.base_color_texture
        if glossy := material.extensions.glossy:
            factor, use = glossy.diffuse_factor, glossy.diffuse_texture
        colour = np.array(factor[:3], np.float64)
        emitted = np.array(material.emissive_factor[:3], np.float64) * material.extensions.strength.emissive_strength
        # An emissive texture mostly lights only a few spots, unless it is all the colour there is.
        is_black = max(factor[:3]) < _BLACK
        glows = bool(emitted.max() >= _LEAST_GLOW) and (material.emissive_texture is None or is_black)
        if glows and (use is None or is_black):
            colour, use = emitted / max(emitted.max(), 1), material.emissive_texture
        if use is None:
            return Surface(colour, None, 0, TextureTransform(), material.double_sided, glows)
        transform = use.extensions.transform
        uv_set = use.tex_coord if transform.tex_coord is None else transform.tex_coord
        texture = self._texture(use, material, factor[3], place)
        return Surface(colour, texture, uv_set, transform, material.double_sided, glows)

    def _texture(self, use: TextureUse, material: Material, opacity: float, place: str) -> TexturePlan | None:
        document = self._document
        texture = document.entry(document.root.textures, use.index, "texture", place)
        place = f"textures[{use.index}]"
        source = texture.source if texture.extensions.webp.source is None else texture.extensions.webp.source
        if source is None:
            if texture.extensions.ktx2:
                raise document.error(refusal_of(KTX2))
            self._images.warn(document.files.path, f"{place} names no image")
            return None
        if source not in self._opened:
            self._opened[source] = self._image(source, place)
        if (image := self._opened[source]) is None:
            return None
        sampler = Sampler()
        if texture.sampler is not None:
            sampler = document.entry(document.root.samplers, texture.sampler, "sampler", place)
        wrap = (_WRAPS.get(sampler.wrap_s, Wrap.REPEAT), _WRAPS.get(sampler.wrap_t, Wrap.REPEAT))
        blended = material.alpha_mode == "BLEND"
        return self._images.plan(TexturePlan(image, wrap, _cutoff(material, opacity), blended=blended))

    def _image(self, index: int, place: str) -> ModelImage | None:
        document, path, label = self._document, self._document.files.path, f"images[{index}]"
        image = document.entry(document.root.images, index, "image", place)
        if image.buffer_view is not None:
            data = bytes(self._accessors.view(image.buffer_view, label))
        elif image.uri and not is_data_uri(image.uri):
            return self._images.named(path, unquote(image.uri))
        else:
            try:
                data = data_in(image.uri or "")
            except ValueError:
                self._images.warn(path, f"{label} has damaged base64 in its uri")
                return None
        document.tally.add(NAMED_FILES)
        document.tally.add(NAMED_BYTES, len(data))
        return self._images.held(path, label, data)


def _cutoff(material: Material, opacity: float) -> int:
    if material.alpha_mode == "MASK":
        return math.ceil(min(max(255 * material.alpha_cutoff / max(opacity, 1e-9), 0), 256))
    return 128 if material.alpha_mode == "BLEND" else 0
