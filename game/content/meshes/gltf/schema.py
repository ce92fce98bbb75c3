"""The parts of glTF's JSON that are used. msgspec checks their types, and skips the rest."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Index = Annotated[int, Meta(ge=0, lt=2**32)]
Number = Annotated[float, Meta(ge=-3.5e38, le=3.5e38)]  # what 32 bits hold
Pair = tuple[Number, Number]
Triple = tuple[Number, Number, Number]
Quadruple = tuple[Number, Number, Number, Number]


class Entry(Struct, rename="camel", frozen=True, gc=False):
    pass


class Buffer(Entry, frozen=True):
    uri: str | None = None


class BufferView(Entry, frozen=True):
    buffer: Index
    byte_length: Index
    byte_offset: Index = 0
    byte_stride: Index = 0


class SparseIndices(Entry, frozen=True):
    buffer_view: Index
    component_type: Literal[5121, 5123, 5125]
    byte_offset: Index = 0


class SparseValues(Entry, frozen=True):
    buffer_view: Index
    byte_offset: Index = 0


class Sparse(Entry, frozen=True):
    count: Index
    indices: SparseIndices
    values: SparseValues


class Accessor(Entry, frozen=True):
    component_type: Index
    count: Index
    type: str
    buffer_view: Index | None = None
    byte_offset: Index = 0
    normalized: bool = False
    sparse: Sparse | None = None


class Image(Entry, frozen=True):
    uri: str | None = None
    buffer_view: Index | None = None


class Sampler(Entry, frozen=True):
    wrap_s: int = 10497
    wrap_t: int = 10497


class ImageChoice(Entry, frozen=True):
    source: Index | None = None


class TextureExtensions(Entry, frozen=True):
    webp: ImageChoice = field(default=ImageChoice(), name="EXT_texture_webp")
    ktx2: ImageChoice | None = field(default=None, name="KHR_texture_basisu")


class Texture(Entry, frozen=True):
    source: Index | None = None
    sampler: Index | None = None
    extensions: TextureExtensions = TextureExtensions()


class TextureTransform(Entry, frozen=True):
    offset: Pair = (0, 0)
    rotation: Number = 0
    scale: Pair = (1, 1)
    tex_coord: Index | None = None


class TextureUseExtensions(Entry, frozen=True):
    transform: TextureTransform = field(default=TextureTransform(), name="KHR_texture_transform")


class TextureUse(Entry, frozen=True):
    index: Index
    tex_coord: Index = 0
    extensions: TextureUseExtensions = TextureUseExtensions()


class MetallicRoughness(Entry, frozen=True):
    base_color_factor: Quadruple = (1, 1, 1, 1)
    base_color_texture: TextureUse | None = None


class SpecularGlossiness(Entry, frozen=True):
    diffuse_factor: Quadruple = (1, 1, 1, 1)
    diffuse_texture: TextureUse | None = None


class EmissiveStrength(Entry, frozen=True):
    emissive_strength: Number = 1


class MaterialExtensions(Entry, frozen=True):
    glossy: SpecularGlossiness | None = field(default=None, name="KHR_materials_pbrSpecularGlossiness")
    strength: EmissiveStrength = field(default=EmissiveStrength(), name="KHR_materials_emissive_strength")


class Material(Entry, frozen=True):
    pbr_metallic_roughness: MetallicRoughness = MetallicRoughness()
    emissive_factor: Annotated[tuple[Number, ...], Meta(min_length=3, max_length=4)] = (0, 0, 0)
    emissive_texture: TextureUse | None = None
    alpha_mode: str = "OPAQUE"
    alpha_cutoff: Number = 0.5
    double_sided: bool = False
    extensions: MaterialExtensions = MaterialExtensions()


class Unread(Entry, frozen=True):
    """Only its presence matters."""


class PrimitiveExtensions(Entry, frozen=True):
    draco: Unread | None = field(default=None, name="KHR_draco_mesh_compression")


class Primitive(Entry, frozen=True):
    attributes: dict[str, Index]
    indices: Index | None = None
    material: Index | None = None
    mode: Literal[0, 1, 2, 3, 4, 5, 6] = 4
    targets: tuple[dict[str, Index], ...] = ()
    extensions: PrimitiveExtensions = PrimitiveExtensions()


class Mesh(Entry, frozen=True):
    primitives: tuple[Primitive, ...] = ()
    weights: tuple[Number, ...] = ()
    name: str | None = None


class Instancing(Entry, frozen=True):
    attributes: dict[str, Index]


class Visibility(Entry, frozen=True):
    visible: bool = True


class NodeExtensions(Entry, frozen=True):
    instancing: Instancing | None = field(default=None, name="EXT_mesh_gpu_instancing")
    visibility: Visibility = field(default=Visibility(), name="KHR_node_visibility")


class Node(Entry, frozen=True):
    name: str | None = None
    children: tuple[Index, ...] = ()
    mesh: Index | None = None
    skin: Index | None = None
    matrix: Annotated[tuple[Number, ...], Meta(min_length=16, max_length=16)] | None = None
    translation: Triple = (0, 0, 0)
    rotation: Quadruple = (0, 0, 0, 1)
    scale: Triple = (1, 1, 1)
    weights: tuple[Number, ...] = ()
    extensions: NodeExtensions = NodeExtensions()


class Skin(Entry, frozen=True):
    joints: tuple[Index, ...]
    inverse_bind_matrices: Index | None = None


class Scene(Entry, frozen=True):
    nodes: tuple[Index, ...] = ()


class Target(Entry, frozen=True):
    path: str
    node: Index | None = None


class Channel(Entry, frozen=True):
    sampler: Index
    target: Target


class AnimationSampler(Entry, frozen=True):
    input: Index
    output: Index
    interpolation: Literal["LINEAR", "STEP", "CUBICSPLINE"] = "LINEAR"


class Animation(Entry, frozen=True):
    channels: tuple[Channel, ...] = ()
    samplers: tuple[AnimationSampler, ...] = ()
    name: str | None = None


class Asset(Entry, frozen=True):
    version: Any


class Heading(Entry, frozen=True):
    """Read first, since the rest may have another shape in another version or with an extension."""

    asset: Asset
    extensions_required: tuple[str, ...] = ()


class Root(Entry, frozen=True):
    scene: Index = 0
    scenes: tuple[Scene, ...] = ()
    nodes: tuple[Node, ...] = ()
    meshes: tuple[Mesh, ...] = ()
    skins: tuple[Skin, ...] = ()
    animations: tuple[Animation, ...] = ()
    materials: tuple[Material, ...] = ()
    textures: tuple[Texture, ...] = ()
    samplers: tuple[Sampler, ...] = ()
    images: tuple[Image, ...] = ()
    accessors: tuple[Accessor, ...] = ()
    buffer_views: tuple[BufferView, ...] = ()
    buffers: tuple[Buffer, ...] = ()
