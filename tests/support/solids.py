from game.content.meshes.solid_file import read_solids
from game.content.toml.document import Document


def load_model(path, palette):
    return read_solids(Document.read(path), palette)
