"""The dialog that makes a level, or a pack with its first level, and shows what that will look like."""

import random
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.base.arrays import Array
from game.base.folders import own_packs_folder, user_folder
from game.base.lines import Line, Tone, capitalised
from game.base.problems import InputError, Problem
from game.base.writing import make_folder, write_bytes
from game.content.packs.finding import listed_packs, pack_around
from game.content.packs.manifest import DEFAULT_BASE
from game.content.packs.pack import Pack, built_in_pack
from game.design.lands import LANDS
from game.design.lands.level import SMALLEST_SIDE
from game.editor.creating.browser import choose_folder
from game.editor.creating.names import free_level_path, free_pack_name, require_pack_name
from game.editor.creating.pack_files import add_new_level, start_pack
from game.editor.creating.recipes import Recipe, made, pictured
from game.shell.background import Job
from game.shell.cards.pictures import surface_of
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.terrain import MAX_SIDE
from game.ui.choices import Setting
from game.ui.menu import Choice, Menu
from game.ui.pictures import Illustration, LazyPicture

_FIRST_LAND = "river"
_SIDES = (SMALLEST_SIDE, 24, 32, 48, 64, 96, 128, 256, 512, MAX_SIDE)
_USUAL_SIDE = 48
_SEEDS = 10_000
_LONGEST_NAME = 100


def new_level(shell: Shell, navigator: Navigator, folder: Path | None = None) -> None:
    """In a pack's folder it has that pack's rules, and comes last in its order."""
    shell.notices.attempt(lambda: _Dialog(shell, navigator, folder or user_folder("levels"), ()).show())


def new_pack(shell: Shell, navigator: Navigator) -> None:
    bases = sorted((pack for pack in listed_packs() if isinstance(pack, Pack)), key=lambda p: p.id != DEFAULT_BASE)
    shell.notices.attempt(lambda: _Dialog(shell, navigator, own_packs_folder(), bases).show())


class _Dialog:
    """With `bases` to choose from, it makes a pack."""

    def __init__(self, shell: Shell, navigator: Navigator, folder: Path, bases: Sequence[Pack]) -> None:
        self._shell = shell
        self._navigator = navigator
        self._folder = folder
        self._bases = bases
        self._pack = bases[0] if bases else pack_around(folder / "new.toml")  # whose rules it gets
        self._usual_pack = built_in_pack(DEFAULT_BASE)
        self._land = _FIRST_LAND
        self._landscape = ""  # the land's own, until one is chosen
        self._name_field = "First level" if bases else "Name"
        self._made_up_name = ""
        self._pictured: Recipe | None = None
        self._picturing: Job[tuple[str, Array]] | None = None
        self._picture_taken = False
        self._making: Job[tuple[str, str]] | None = None
        self._refusal: tuple[dict[str, str], Line] | None = None  # for as long as the fields are those
        self._illustration = Illustration()
        self._menu = Menu(
            "New pack" if bases else "New level",
            fields=({"Name": free_pack_name("My pack", bases[0])} if bases else {})
            | {self._name_field: "", "Size": _written_size((_USUAL_SIDE,) * 2), "Seed": _any_seed()},
            beside={
                "Size": [
                    Choice("Smaller", partial(self._step_size, -1), "\N{MINUS SIGN}"),
                    Choice("Larger", partial(self._step_size, 1), "+"),
                ],
                "Seed": [Choice("Another", lambda: self._menu.fields.update(Seed=_any_seed()))],
            },
            illustration=self._illustration,
            footer=[Choice("Create it", self._create, primary=True), shell.screens.closing("Cancel")],
            width=960,
            each_frame=self._follow,
        )

    def show(self) -> None:
        self._offer()
        self._shell.screens.open_menu(self._menu)

    def _offer(self) -> None:
        menu, pack = self._menu, self._pack
        menu.tabs = [
            Choice(land.label, partial(self._choose_land, name), primary=name == self._land)
            for name, land in LANDS.items()
        ]
        menu.lines = [Line(LANDS[self._land].about, Tone.QUIET)]
        landscapes, landscape = self._landscapes()
        drawn = self._shell.graphics.art.landscapes
        labels = [drawn[name].label if name in drawn else name for name in landscapes]
        choices = [_setting("Landscape", labels, landscapes.index(landscape), self._choose_landscape)]
        if pack and self._bases:
            names = [base.name for base in self._bases]
            choices.append(_setting("Base", names, self._bases.index(pack), self._choose_base))
        where = f"The pack {pack.name}" if pack and not self._bases else self._folder.name or str(self._folder)
        where = {user_folder("levels"): "Your levels", own_packs_folder(): "Your packs"}.get(self._folder, where)
        menu.choices = [
            *choices,
            Choice("Folder", partial(choose_folder, self._shell, self._folder, self._move), where),
        ]
        self._refusal = self._making = None

    def _landscapes(self) -> tuple[list[str], str]:
        """All of them, and the one that it will have."""
        wanted = [self._landscape, LANDS[self._land].landscape]
        known = list((self._pack or self._usual_pack).rules.landscapes) or wanted[1:]
        return known, next(filter(known.__contains__, wanted), known[0])

    def _choose_land(self, name: str) -> None:
        self._land = name
        self._offer()

    def _choose_landscape(self, place: int) -> None:
        self._landscape = self._landscapes()[0][place]
        self._offer()

    def _choose_base(self, place: int) -> None:
        self._take(self._bases[place], self._folder)

    def _move(self, folder: Path) -> None:
        around = pack_around(folder / "new.toml")
        if around and self._bases:
            raise InputError(Problem(str(folder), f"is part of the pack {around.name}. Choose a folder outside it."))
        self._take(self._pack if self._bases else around, folder)

    def _take(self, pack: Pack | None, folder: Path) -> None:
        assert pack is None or pack.rules  # raises if they are broken, before anything has changed
        self._pack, self._folder = pack, folder
        self._offer()

    def _step_size(self, step: int) -> None:
        """Its shape stays."""
        size = _read_size(self._menu.fields["Size"]) or (_USUAL_SIDE, _USUAL_SIDE)
        longest = max(*size, 1)
        beyond = (side for side in _SIDES[::step] if (side - longest) * step > 0)
        side = next(beyond, _SIDES[::step][-1])
        self._menu.fields["Size"] = _written_size([max(each * side // longest, SMALLEST_SIDE) for each in size])

    def _recipe(self) -> Recipe:
        fields = self._menu.fields
        size = _read_size(fields["Size"])
        if size is None or not SMALLEST_SIDE <= min(size) <= max(size) <= MAX_SIDE:
            raise InputError(Problem("Size", f"give two sides from {SMALLEST_SIDE} to {MAX_SIDE}, such as 64 x 48."))
        if not re.fullmatch(r"-?[0-9]{1,18}", fields["Seed"].strip()):
            raise InputError(Problem("Seed", "give a whole number."))
        root = self._pack.root.absolute() if self._pack else None
        return Recipe(self._land, size, int(fields["Seed"]), self._landscapes()[1], root)

    def _create(self) -> None:
        try:
            for label in {"Name", self._name_field}:
                if len(self._menu.fields[label]) > _LONGEST_NAME:
                    raise InputError(Problem(label, f"give one of at most {_LONGEST_NAME} characters."))
            if self._pack and self._bases:
                require_pack_name(self._menu.fields["Name"], self._pack)
            name = self._menu.fields[self._name_field]
            self._making = self._making or self._shell.background.start(made, self._recipe(), name)
        except InputError as error:
            self._refuse(error)

    def _refuse(self, error: InputError) -> None:
        menu = self._menu
        menu.refused, menu.refocus = error.problems[0].file, True
        self._refusal = dict(menu.fields), _caption(error)

    def _follow(self) -> bool:
        if self._making and self._making.done:
            job, self._making = self._making, None
            try:
                self._navigator.edit_made(partial(self._write, *job.result()), "pack" if self._pack else "")
            except InputError as error:
                self._refuse(error)
            return True
        if self._refusal and self._refusal[0] != self._menu.fields:
            self._refusal, self._menu.refused = None, ""
        caption = Line("Making the level…") if self._making else self._follow_picture()
        self._illustration.caption = self._refusal[1] if self._refusal else caption
        return bool(self._making or (self._picturing and not self._picturing.done))

    def _follow_picture(self) -> Line | None:
        """Returns what there is to say of it."""
        self._illustration.dimmed = True
        try:
            recipe = self._recipe()
            if recipe != self._pictured or self._picturing is None:
                if self._picturing:
                    self._picturing.drop()
                self._pictured, self._picturing = recipe, self._shell.background.start(pictured, recipe)
                self._picture_taken = False
            if not self._picturing.done:
                return Line("Drawing…")
            name, pixels = self._picturing.result()
        except InputError as error:
            return _caption(error)
        if not self._picture_taken:
            self._picture_taken = True
            self._illustration.picture = LazyPicture(surface_of(pixels))
            if self._menu.fields[self._name_field] == self._made_up_name:
                self._menu.fields[self._name_field] = self._made_up_name = name
        self._illustration.dimmed = False
        return None if recipe.is_shown_whole else Line("Only the land around the keep is shown.")

    def _write(self, name: str, text: str) -> Path:
        if self._pack and self._bases:
            require_pack_name(self._menu.fields["Name"], self._pack)  # it may have been typed in meanwhile
            return start_pack(self._folder, self._menu.fields["Name"], self._pack, name, text)
        path = free_level_path(self._folder, name, self._pack)
        if self._pack:
            add_new_level(self._pack, path, text)
        else:
            make_folder(path.parent)
            write_bytes(path, text.encode())
        return path


def _setting(label: str, names: Sequence[str], place: int, choose: Callable[[int], None]) -> Choice:
    def step(by: int) -> None:
        choose((place + by) % len(names))

    return Choice(label, partial(step, 1), capitalised(names[place]), setting=Setting(place, len(names), step))


def _caption(error: InputError) -> Line:
    return Line(capitalised(str(error.problems[0])), Tone.WARNING)


def _any_seed() -> str:
    return str(random.randrange(1, _SEEDS))


def _read_size(text: str) -> tuple[int, int] | None:
    """One number is both sides."""
    found = re.fullmatch(r"\s*([0-9]{1,6})\s*(?:[x×*, ]\s*([0-9]{1,6})\s*)?", text.lower())
    return (int(found[1]), int(found[2] or found[1])) if found else None


def _written_size(size: Sequence[int]) -> str:
    return f"{size[0]} x {size[1]}"
