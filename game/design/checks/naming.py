"""Warnings about rules and triggers that name what isn't there: models, colours, sounds and things to gather."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property, partial
from itertools import islice

from game.base.problems import InputError, Problem, nearest, quoted
from game.content.draft import Draft
from game.content.packs.art_files import SOUND_NAMES
from game.content.packs.pack import Pack
from game.content.rules import Rules
from game.content.scenario.triggers import PlaySound, Say
from game.content.toml.document import Document
from game.content.toml.positions import KeyPath
from game.design.checks.places import WARNING, as_written, finding_at

_GROUND_COLOURS = ("colour", "dry_colour", "lush_colour", "deep_colour", "scenery_tint")


_MOST_COMPARED = 50  # names, with each speaker


def naming_findings(pack: Pack, draft: Draft | None = None) -> list[Problem]:
    """For a level of the pack, or else for the pack's own rules."""
    checker = _Checker(pack, draft)
    findings = list(checker.gathering())
    for check in (checker.models, checker.colours, checker.decorations, checker.sounds_and_speakers):
        with suppress(InputError):  # art that can't be read is reported with its files
            findings += check()
    return findings


class _Checker:
    def __init__(self, pack: Pack, draft: Draft | None) -> None:
        self._pack = pack
        self._draft = draft
        self._rules = draft.level.rules if draft else pack.rules

    @cached_property
    def _layers(self) -> list[tuple[Document, KeyPath]]:
        """The files that hold the rules, uppermost first, each with the place of the rules in it."""
        paths = (pack.manifest.contents.find("rules.toml") for pack in reversed(self._pack.chain))
        own: list[tuple[Document, KeyPath]] = [(self._draft.document, ("rules",))] if self._draft else []
        return own + [(Document.read(path), ()) for path in paths if path]

    def _warning(self, path: KeyPath, code: str, message: str) -> Problem:
        """In the uppermost file that has the key, or else the most of its path."""
        document, top = max(self._layers, key=lambda at: len(as_written(at[0], (*at[1], *path))) - len(at[1]))
        return finding_at(document, (*top, *path), code, message, None, WARNING)

    def models(self) -> Iterator[Problem]:
        known = self._pack.model_files
        for path, name in _models_in(self._rules):
            if name and name not in known:
                yield self._warning(path, "no-model", self._no_model(name))
        for trigger in self._draft.level.triggers if self._draft else ():
            for number, action in enumerate(trigger.actions):
                look = action.portrait if isinstance(action, Say) else None
                if self._draft and look and look.model not in known and look in self._rules.level_looks:
                    path = ("triggers", trigger.entry, "do", number, "portrait")
                    yield finding_at(self._draft.document, path, "no-model", self._no_model(look.model), None, WARNING)

    def sounds_and_speakers(self) -> Iterator[Problem]:
        if self._draft is None:
            return
        level = self._draft.level
        sounds = [*SOUND_NAMES, *self._pack.sound_files]
        names = {name.lower(): name for name in islice(filter(None, level.name_counts), _MOST_COMPARED)}
        for trigger in level.triggers:
            for number, action in enumerate(trigger.actions):
                at = partial(finding_at, self._draft.document, ("triggers", trigger.entry, "do", number))
                if isinstance(action, PlaySound) and action.sound not in sounds:
                    message = f"there is no sound {quoted(action.sound)}. Put it in the pack's sounds, as .wav or .ogg."
                    yield at("no-sound", message + _near(action.sound, sounds), None, WARNING)
                elif isinstance(action, Say) and not action.portrait and (close := _misspelt(action.speaker, names)):
                    message = f'{quoted(action.speaker)} has no portrait. Did you mean "{close}"?'
                    yield at("unknown-name", message, None, WARNING)

    def decorations(self) -> Iterator[Problem]:
        """At the first that has each missing model or colour."""
        if self._draft is None:
            return
        firsts = {
            (key, name): each.entry
            for each in reversed(self._draft.level.decorations)
            for key, name in (("model", each.look.model), ("tint", each.look.tint))
        }
        for (key, name), entry in firsts.items():
            at = partial(finding_at, self._draft.document, ("decorations", entry, key))
            if key == "model" and name not in self._pack.model_files:
                yield at("no-model", self._no_model(name), None, WARNING)
            elif key == "tint" and self._lacks_colour(name):
                yield at("no-colour", self._no_colour(name), None, WARNING)

    def _no_model(self, name: str) -> str:
        where = "a pack of your own" if self._pack.manifest.built_in else "the pack"
        advice = f"Put it in {where} as models/{name}.toml, .glb, .gltf, .obj, .vox or .png, or name one that exists."
        known = self._pack.model_files.names
        if len(alike := [each for each in known if each.endswith(f"/{name}")]) > 1:
            advice = f"Several folders hold one, so name its folder too: {', '.join(map(quoted, alike[:4]))}."
        else:
            advice += _near(name, known)
        return f"there is no model {quoted(name)}, so a stand-in is shown. {advice}"

    def colours(self) -> Iterator[Problem]:
        for path, name in _colours_in(self._rules):
            if self._lacks_colour(name):
                yield self._warning(path, "no-colour", self._no_colour(name))

    def _lacks_colour(self, name: str) -> bool:
        return bool(name) and not name.startswith("#") and name not in self._pack.palette

    def _no_colour(self, name: str) -> str:
        advice = 'Add it to the pack\'s palette.toml, or write one such as "#80a040".'
        return (
            f"the palette has no colour {quoted(name)}, so grey is shown. {advice}{_near(name, [*self._pack.palette])}"
        )

    def gathering(self) -> Iterator[Problem]:
        rules = self._rules
        gathered = set()
        for kind in rules.buildings.values():
            if gathers := kind.gathers:
                gathered.add(gathers.resource)
                if not gathers.grounds(rules.grounds):
                    message = f"the {kind.label} has nothing to gather, since no ground gives {gathers.resource}."
                    message += f' Add gives = ["{gathers.resource}"] to a ground, or name a ground here.'
                    yield self._warning(("buildings", kind.name, "gathers"), "nothing-to-gather", message)
        for ground in rules.grounds:
            for name in (name for name in ground.gives if name not in gathered):
                message = f"{ground.label} gives {name}, but no building gathers it. Give one a gathers key for it."
                yield self._warning(("grounds", ground.name, "gives"), "nothing-to-gather", message)


def _models_in(rules: Rules) -> Iterator[tuple[KeyPath, str]]:
    for table, kinds in (("buildings", rules.buildings), ("units", rules.units)):
        yield from (((table, name, "model"), kind.look.model) for name, kind in kinds.items())
    yield from ((("resources", name, "icon"), resource.icon) for name, resource in rules.resources.items())
    for ground in rules.grounds:
        yield ("grounds", ground.name, "icon"), ground.icon
        yield from ((("grounds", ground.name, "scenery"), name) for name in dict.fromkeys(ground.scenery))


def _colours_in(rules: Rules) -> Iterator[tuple[KeyPath, str]]:
    for table, kinds in (("buildings", rules.buildings), ("units", rules.units)):
        yield from (((table, name, "tint"), kind.look.tint) for name, kind in kinds.items())
    for name, resource in rules.resources.items():
        yield ("resources", name, "tint"), resource.look.tint
        if resource.colour != resource.look.tint:  # which is its default
            yield ("resources", name, "colour"), resource.colour
    for ground in rules.grounds:
        yield from ((("grounds", ground.name, key), getattr(ground, key)) for key in _GROUND_COLOURS)


def _misspelt(speaker: str, names: dict[str, str]) -> str | None:
    return next(map(names.get, get_close_matches(speaker.lower(), names, 1, cutoff=0.85)), None)


def _near(name: str, known: list[str]) -> str:
    return f' Did you mean "{close}"?' if (close := nearest(name, known)) else ""
