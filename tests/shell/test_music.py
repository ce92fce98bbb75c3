"""A pack's music and sounds, through the whole app."""

import struct
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.shell.settings import load_settings, settings_path
from tests.support.packs import snow_level, write_pack, write_zip

NIGHT = "raids = [{ night = 1, from = [7, 5], units = { raider = 1 }, delay = 90 }]\n" + snow_level("One")


def wav(seconds=30.0, rate=8000, channels=1, sample="<i2", width=2):
    """A tone at half of full loudness."""
    tone = np.sin(np.arange(round(seconds * rate)) * 440 * 2 * np.pi / rate).repeat(channels) / 2
    floats = sample == "<f4"
    samples = (tone if floats else tone * np.iinfo(sample).max).astype(sample)
    data = samples.view(np.uint8).reshape(-1, samples.itemsize)[:, -width:].tobytes()
    form = struct.pack(
        "<HHIIHH", 3 if floats else 1, channels, rate, rate * channels * width, channels * width, width * 8
    )
    body = b"WAVEfmt " + struct.pack("<I", 16) + form + b"data" + struct.pack("<I", len(data)) + data
    return b"RIFF" + struct.pack("<I", len(body)) + body


def start(window, *names, write=write_pack, **more):
    files = {f"music/{name}": wav() for name in names} | {"one.toml": NIGHT} | more
    window.navigator.open(write(changes=files) / "one.toml")
    window.wait(1.5)
    return window


def heard(window):
    playing = window.shell.music.playing
    return playing.name if playing and pygame.mixer.music.get_busy() else None


@pytest.mark.long
@pytest.mark.parametrize("write", [write_pack, write_zip])
def test_it_fades_over_at_dusk_and_the_title_follows(window, write):
    start(window, "day.wav", "Night.WAV", "title.wav", write=write)
    loud = pygame.mixer.music.get_volume()
    assert (heard(window), round(loud, 1)) == ("day.wav", 0.4)
    window.key("n")
    window.wait(0.5)
    assert heard(window) == "day.wav" and 0 < pygame.mixer.music.get_volume() < loud
    window.wait(2)
    assert (heard(window), pygame.mixer.music.get_volume()) == ("Night.WAV", loud)
    window.navigator.title()
    window.wait(1.5)
    assert heard(window) == "title.wav"


def test_pieces_are_played_in_turn(window):
    start(window, "day-10.wav", "day.wav", "day-2.wav")
    order = []
    for _ in range(4):
        order.append(heard(window))
        pygame.mixer.music.stop()  # as at its end
        window.frames()
    assert order == ["day.wav", "day-2.wav", "day-10.wav", "day.wav"]


@pytest.mark.long
def test_a_damaged_piece_is_named_and_plays_once_it_is_mended(window):
    start(window, **{"music/day.wav": wav()[:30]})
    assert heard(window) is None and sum("day.wav" in text for text in window.messages) == 1
    Path("frost/music/day.wav").write_bytes(wav())
    window.wait(1)
    assert heard(window) == "day.wav"
    Path("frost/music/day.wav").unlink()
    window.wait(2)
    assert heard(window) is None


@pytest.mark.long
def test_it_has_its_own_volume(window):
    start(window, "day.wav")
    for button in ("Menu", "Settings", "Music volume"):
        window.press_button(button)
    window.frames()
    assert (round(pygame.mixer.music.get_volume(), 1), load_settings().music_volume) == (0.7, 70)
    for _ in range(2):
        window.press_button("Music volume")
    window.wait(1.5)
    assert (heard(window), load_settings().volume) == (None, 70)


def test_a_game_that_was_silenced_before_it_had_music_stays_silent():
    settings_path().parent.mkdir()
    settings_path().write_text("format = 1\nvolume = 0\n")
    assert load_settings().music_volume == 0


def test_without_a_device_nothing_is_played_or_said(request, monkeypatch):
    def no_device(*_, **__):
        raise pygame.error("no device")

    pygame.mixer.quit()
    monkeypatch.setattr(pygame.mixer, "init", no_device)
    window = start(request.getfixturevalue("window"), "day.wav")
    assert window.shell.music.playing is None and not window.messages


@pytest.mark.parametrize("form", [(44_100, 1, "<i2", 2), (48_000, 2, "<i4", 3), (96_000, 2, "<f4", 4)])
def test_a_packs_sound_keeps_its_length_and_loudness_in_any_common_form(window, form):
    sound = start(window, **{"sounds/place.wav": wav(0.5, *form)}).shell.sounds.sound("place")
    assert sound.get_length() == pytest.approx(0.5, abs=0.01)
    assert np.frombuffer(sound.get_raw(), np.int16).max() == pytest.approx(2**14, rel=0.1)
