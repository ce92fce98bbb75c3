"""What lies over the campaign's map: each place's name, the chosen one's details, and the track of unlocks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pygame

from game.base.lines import Line, Tone, counted
from game.content.looks import Look
from game.menus.campaign.places import Place
from game.shell.campaign import Unlock
from game.shell.records import LevelRecord
from game.ui import theme
from game.ui.badges import draw_stars, padlock, star
from game.ui.gui import Gui
from game.ui.menu_frames import draw_heading
from game.ui.pictures import Illustration, LazyPicture, draw_illustration

_NEXT = theme.PRIMARY_BUTTON.resting
_CHOSEN = theme.SELECTED_BUTTON.resting
_FILLED = theme.Skin(0xFFD873, 0xE9A232, 0xFFE39A, 3)
_MEDAL = theme.Skin(0x574E60, 0x3F3849, Tone.GOLD, 20, 2, shine=0.14)
_DULL_MEDAL = theme.Skin(0x2C2834, 0x28242F, 0x5E5566, 20, 1.5)
_DIFFICULTY_TAGS = {
    "easy": theme.Skin(0x4F8A4A, 0x386A38, 0x8CC653, 7),
    "normal": theme.Skin(0x3F72B8, 0x2B4F8C, 0x8FB8EE, 7),
    "hard": theme.Skin(0xB8332B, 0x7C1D1C, 0xFFB9A0, 7),
}
_WIDEST_NAME = 150
_MOST_MEDALS = 12


@dataclass(frozen=True)
class Progress:
    """The player's, at one place."""

    stars: Sequence[bool] = ()
    record: LevelRecord = field(default_factory=LevelRecord)
    shut_by: str = ""  # the level that must be won first
    is_next: bool = False


@dataclass(frozen=True)
class Track:
    stars: int
    most_stars: int
    unlocks: Sequence[Unlock]
    next_unlock: str


def draw_name(gui: Gui, name: str, progress: Progress, top: tuple[int, int], lit: bool) -> None:
    tone = theme.INK if progress.is_next else Tone.QUIET if progress.shut_by else theme.CREAM
    plate = gui.rect(20 + 18 * bool(progress.shut_by), 25)
    plate.width += min(gui.words(name, tone, bold=True).width, gui.px(_WIDEST_NAME))
    plate.midtop = top
    if lit:
        pygame.draw.rect(gui.surface, "white", plate.inflate(gui.px(6), gui.px(6)), border_radius=gui.px(9))
    gui.plate(plate, _NEXT if progress.is_next else _CHOSEN if lit and not progress.shut_by else theme.LABEL_SKIN)
    right = plate.right - gui.px(10), plate.centery - gui.px(1)
    gui.write(name, tone, bold=True, most=gui.px(_WIDEST_NAME), midright=right)
    if progress.shut_by:
        gui.surface.blit(padlock(gui.px(18)), gui.rect(18, 18, midleft=plate.move(gui.px(7), 0).midleft))
        return
    row = gui.rect(22 * len(progress.stars), 22)
    beaten = progress.record.difficulty if progress.stars else ""
    tag = gui.rect(50 if beaten else 0, 17)
    row.topleft = plate.centerx - (row.width + tag.width) // 2, plate.bottom + gui.px(3)
    draw_stars(gui, progress.stars, 22, row.center)
    if beaten:
        tag.midleft = row.right + gui.px(2), row.centery
        gui.plate(tag, _DIFFICULTY_TAGS[beaten])
        gui.write(beaten.title(), theme.CREAM, 11, bold=True, center=tag.center)


def draw_marker(gui: Gui, picture: pygame.Surface, tip: tuple[int, int]) -> None:
    """A portrait that points down at the next place to play."""
    medal = gui.rect(40, 40, midbottom=(tip[0], tip[1] - gui.px(7)))
    gui.glyph("down", 20, Tone.GOLD, midbottom=(tip[0], tip[1] + gui.px(3)))
    gui.plate(medal, _MEDAL)
    gui.surface.blit(
        pygame.transform.smoothscale(picture, gui.rect(32, 32).size), gui.rect(32, 32, center=medal.center)
    )


def draw_details(gui: Gui, room: pygame.Rect, place: Place, progress: Progress, picture: LazyPicture | None) -> None:
    """The picture gives up its room to the words."""
    width = room.width / gui.scale
    goals = [
        gui.words(text[:90], theme.CREAM if held else Tone.PLAIN, width=width - 30)
        for text, held in zip(place.star_texts, progress.stars, strict=False)
    ]
    about = gui.words(place.about[:260], Tone.QUIET, width=width)
    facts = _facts(progress)
    words = about.height + sum(max(goal.height, gui.px(22)) + gui.px(5) for goal in goals) + gui.px(22) * len(facts)
    heading = pygame.Rect(room.topleft, (room.width, gui.px(40)))
    draw_heading(gui, place.name, heading, 20)
    height = min(room.height - heading.height - words - gui.px(30), room.width * 2 // 3)
    frame = pygame.Rect(room.left, heading.bottom, room.width, height if picture and height >= gui.px(40) else 0)
    draw_illustration(gui, Illustration(picture, dimmed=bool(progress.shut_by)), frame)
    with gui.clipped(room):
        y = gui.surface.blit(about, (room.left, frame.bottom + gui.px(8))).bottom + gui.px(8)
        if goals or facts:
            gui.rule(room.left, room.right, y)
        y += gui.px(8)
        for goal, held in zip(goals, progress.stars, strict=False):
            gui.surface.blit(star(gui.px(22), held), (room.left, y))
            gui.surface.blit(goal, (room.left + gui.px(30), y + gui.px(1)))
            y += max(goal.height, gui.px(22)) + gui.px(5)
        for fact in facts:
            gui.write(fact, Tone.GOLD, bold=True, most=room.width, topleft=(room.left, y))
            y += gui.px(22)


def _facts(progress: Progress) -> list[str]:
    record = progress.record
    won = [f"Won on {record.difficulty.title()}"] if record.difficulty and progress.stars else []
    return won + ([] if record.score is None else [f"Best score: {record.score:,}"])


def draw_track(gui: Gui, place: pygame.Rect, track: Track, icon: Callable[[Look], pygame.Surface]) -> None:
    """The unlocks are evenly spaced, and the bar between two fills with the stars that lie between their prices."""
    stars, unlocks = track.stars, track.unlocks
    room = gui.panel(place if unlocks else pygame.Rect(place.topleft, (gui.px(190), place.height)))
    gui.surface.blit(star(gui.px(40), True), gui.rect(40, 40, midleft=room.midleft))
    left = room.left + gui.px(48)
    note = track.next_unlock or ("Everything is unlocked" if unlocks else "stars")
    gui.write(f"{stars} of {track.most_stars}", theme.CREAM, 22, bold=True, bottomleft=(left, room.centery + gui.px(5)))
    gui.write(note, Tone.QUIET, 12, most=gui.px(200), topleft=(left, room.centery + gui.px(5)))
    first = min(max(sum(each.stars <= stars for each in unlocks) - 3, 0), max(len(unlocks) - _MOST_MEDALS, 0))
    if not (shown := unlocks[first : first + _MOST_MEDALS]):
        return
    left += gui.px(205)
    pitch = max((room.right - gui.px(24) - left) // len(shown), 1)
    y = room.top + gui.px(19)
    for number, (unlock, before) in enumerate(zip(shown, [0, *(each.stars for each in shown)], strict=False)):
        bar = pygame.Rect(left + number * pitch, y - gui.px(4), pitch, gui.px(8))
        gui.plate(bar, theme.WELL_SKIN)
        if share := 1 if stars >= unlock.stars else max(stars - before, 0) / max(unlock.stars - before, 1):
            gui.plate(pygame.Rect(bar.topleft, (max(pitch * share, bar.height), bar.height)), _FILLED)
    for number, unlock in enumerate(shown, 1):
        _draw_medal(gui, unlock, icon(unlock.look), stars >= unlock.stars, (left + number * pitch, y))


def _draw_medal(gui: Gui, unlock: Unlock, picture: pygame.Surface, held: bool, middle: tuple[int, int]) -> None:
    medal = gui.rect(40, 40, center=middle)
    gui.plate(medal, _MEDAL if held else _DULL_MEDAL)
    icon = pygame.transform.smoothscale(picture, gui.rect(30, 30).size)
    gui.surface.blit(icon if held else pygame.transform.grayscale(icon), icon.get_rect(center=middle))
    price = gui.write(str(unlock.stars), Tone.GOLD if held else Tone.QUIET, 12, True, topleft=medal.midbottom)
    gui.surface.blit(star(gui.px(13), held), gui.rect(13, 13, midright=price.move(-gui.px(1), 0).midleft))
    state = Line("Unlocked", Tone.GOOD) if held else Line(f"Needs {counted(unlock.stars, 'star')}", Tone.WARNING)
    gui.explain(medal, [Line(unlock.title), Line(unlock.about, Tone.QUIET), state])
