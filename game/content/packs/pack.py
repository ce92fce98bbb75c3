"""A pack with its bases, and the rules and art that they make together."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from game.base.folders import user_folder
from game.base.problems import InputError, quoted, suggestion
from game.base.zips import zip_holding
from game.content.landscapes import Landscape
from game.content.packs import library
from game.content.packs.contents import MANIFEST, lies_within
from game.content.packs.landscapes_file import LandscapeReader
from game.content.packs.manifest import LANDSCAPES, Manifest
from game.content.packs.model_files import ModelFiles
from game.content.palette import Palette, read_palette
from game.content.rules import CLASSIC, PackOrigin, Rules
from game.content.rules_file import laid_over, read_rules
from game.content.toml.document import Document
from game.content.toml.table import Table

MAX_BASES = 8
SOUND_SUFFIXES = (".wav", ".ogg")
MUSIC_SUFFIXES = (".ogg", ".wav", ".mp3")


@dataclass(frozen=True, eq=False)
class Pack:
    manifest: Manifest
    base: "Pack | None"

    @classmethod
    def of(cls, manifest: Manifest, above: tuple[Manifest, ...] = ()) -> "Pack":
        """`above` are the packs that have led to this one as their base."""
        if manifest.id in library.BUILT_IN and not manifest.built_in:
            raise InputError(manifest.mistake("name", f"a built-in pack is called {manifest.id}. Choose another name."))
        if not manifest.base:
            return cls(manifest, None)
        chain = [*(each.id for each in above), manifest.id]
        if manifest.base in chain:
            circle = " > ".join([*chain, manifest.base])
            raise InputError(manifest.mistake("base", f"the bases name each other in a circle: {circle}."))
        if len(chain) > MAX_BASES:
            raise InputError(above[0].mistake("base", f"it stands on more than the limit of {MAX_BASES} bases."))
        base = library.manifest_with_id(manifest.base)
        if base is None:
            raise InputError(manifest.mistake("base", no_such_pack(manifest.base)))
        return cls(manifest, cls.of(base, (*above, manifest)))

    @property
    def id(self) -> str:
        return self.manifest.id

    @property
    def name(self) -> str:
        return self.manifest.name

    @property
    def levels(self) -> tuple[Path, ...]:
        return self.manifest.levels

    @property
    def campaign(self) -> tuple[Path, ...]:
        """The levels that give stars, in the order in which its map opens them."""
        return self.levels[: self.manifest.campaign_levels]

    @property
    def root(self) -> Path:
        return self.manifest.contents.root

    @property
    def path(self) -> Path:
        """Its zip or its folder."""
        return zip_holding(self.root / MANIFEST) or self.root

    @property
    def chain(self) -> list["Pack"]:
        """From the lowest base up to itself."""
        return [*self.base.chain, self] if self.base else [self]

    @cached_property
    def origin(self) -> PackOrigin:
        known_by_id = self.manifest.built_in or lies_within(self.path, user_folder("packs"))
        built_in = next(pack for pack in reversed(self.chain) if pack.manifest.built_in)
        colours = {}
        with suppress(InputError):  # a broken palette is reported with the art
            colours = {} if built_in is self else dict(sorted(self.palette.items() - built_in.palette.items()))
        return PackOrigin(self.id, self.name, "" if known_by_id else os.path.realpath(self.path), built_in.id, colours)

    @cached_property
    def rules(self) -> Rules:
        path = self.manifest.contents.find("rules.toml")
        document = Document.read(path) if path else Document(str(self.root / "rules.toml"), {})
        if self.base:
            rules = laid_over(self.base.rules, Table(document), self.origin)
        else:
            rules = read_rules(Table(document), document.data, self.origin)
        document.raise_problems()
        return replace(rules, landscapes=self._landscape_names())

    @cached_property
    def palette(self) -> Palette:
        base = self.base.palette if self.base else {}
        path = self.manifest.contents.find("palette.toml")
        return read_palette(path, base) if path else base

    @cached_property
    def landscapes(self) -> Mapping[str, Landscape]:
        """A base's are coloured by this pack's palette too."""
        grounds = None
        with suppress(InputError):  # a save has its own rules, and keeps its art while the pack's are broken
            grounds = self.rules.ground_numbers
        reader = LandscapeReader(self.palette, grounds, self.model_files)
        landscapes: dict[str, Landscape] = {}
        for path in self._landscape_files():
            landscapes = reader.read(path, landscapes)
        return landscapes

    def _landscape_files(self) -> list[Path]:
        return [path for pack in self.chain if (path := pack.manifest.contents.find(LANDSCAPES))]

    def _landscape_names(self) -> tuple[str, ...]:
        try:
            paths = self._landscape_files()
            return tuple(dict.fromkeys(name.lower() for path in paths for name in Document.read(path).data))
        except InputError:  # which is reported with the art
            return ()

    @cached_property
    def model_files(self) -> ModelFiles:
        return ModelFiles([pack.manifest.contents for pack in self.chain])

    @cached_property
    def sound_files(self) -> dict[str, Path]:
        return self._files("sounds", *SOUND_SUFFIXES)

    @cached_property
    def music_files(self) -> dict[str, Path]:
        return self._files("music", *MUSIC_SUFFIXES)

    def _files(self, folder: str, *suffixes: str) -> dict[str, Path]:
        """A pack's own come before its base's."""
        found = (pack.manifest.contents.in_folder(folder, *suffixes) for pack in self.chain)
        return {name: path for files in found for name, path in files.items()}

    def progress_key(self, level: Path) -> str:
        """How the settings note that it was won."""
        return level.stem if self.manifest.built_in else f"{self.id}/{level.stem}"


def no_such_pack(pack_id: str) -> str:
    known = [manifest.id for manifest in library.known_manifests()]
    return f"no pack called {quoted(pack_id)} is built in or installed. {suggestion(pack_id, known)}"


def built_in_pack(pack_id: str = CLASSIC) -> Pack:
    return Pack.of(library.built_in_manifest(pack_id))


def classic_rules() -> Rules:
    return built_in_pack().rules
