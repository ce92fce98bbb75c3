"""Which extensions a file may require, and what to do about the others."""

from game.base.problems import quoted

DRACO = "KHR_draco_mesh_compression"
KTX2 = "KHR_texture_basisu"

_READ = {
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
}
# These change only how light falls, and the game has its own way of that.
_SHADING = {"KHR_lights_punctual", "EXT_lights_image_based"} | {
    f"KHR_materials_{name}"
    for name in (
        *("anisotropy", "clearcoat", "diffuse_transmission", "dispersion", "ior", "iridescence"),
        *("sheen", "specular", "transmission", "unlit", "variants", "volume"),
    )
}
_MESHOPT = ("meshopt compression", "Export it without: run gltfpack without -c or -cc.")
_REFUSED = {
    DRACO: ("Draco compression", "Export it without: in Blender's glTF export, untick Compression under Data."),
    "EXT_meshopt_compression": _MESHOPT,
    "KHR_meshopt_compression": _MESHOPT,
    KTX2: ("KTX2 textures", "Export it with PNG or JPEG images: run gltfpack without -tc."),
}


def is_accepted(extension: str) -> bool:
    return extension in _READ or extension in _SHADING


def refusal_of(extension: str) -> str:
    if extension not in _REFUSED:
        return f"needs the glTF extension {quoted(extension)}, which Tilehold can't read. Export it without that."
    what, advice = _REFUSED[extension]
    return f"uses {what} ({extension}), which Tilehold can't read. {advice}"
