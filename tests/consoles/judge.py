#!/usr/bin/env -S python3 -B
"""Runs one check of a ROM in one emulator. `make test-consoles` runs them all; see docs/roms.md."""
import argparse
import os
import shutil
import signal
import sys
from pathlib import Path

import cartridge
import disc
import game
import load
import playback
from emulator import ROOT, Console

PLAYBACK_CHECKS = {
    "pictures": playback.check_pictures,
    "states": playback.check_states,
    "disc": disc.check_disc,
    "load": load.check_load,
    "reset": playback.check_reset,
    "planted-physics": playback.check_planted_physics,
    "planted-palette": playback.check_planted_palette,
}
GAME_CHECKS = {
    "cartridge": cartridge.check_cartridge,
    "loading": game.check_loading,
    "screens": game.check_screens,
    "pad": game.check_pad,
    "results": game.check_results,
}
MOST_SECONDS = 1800


def give_up(*_: object) -> None:
    raise AssertionError(f"it did not end in {MOST_SECONDS} seconds")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=[*PLAYBACK_CHECKS, *GAME_CHECKS])
    parser.add_argument("machine", choices=["32x", "megacd"])
    parser.add_argument("emulator", help="mame, or the path of a libretro core")
    parser.add_argument("roms", type=Path, help="the folder that make left the ROM in")
    parser.add_argument("replay", type=Path, nargs="?", help="the one that the ROM plays")
    parser.add_argument("--ticks", type=int, help="stop here, if the replay is longer")
    parser.add_argument("--pal", action="store_true", help="on a 50 Hz console")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    options = parser.parse_args()
    if (options.replay is None) == (options.check in PLAYBACK_CHECKS):
        parser.error(f"{options.check} takes {'a' if options.replay is None else 'no'} replay")
    emulator = options.emulator if options.emulator == "mame" else os.path.abspath(options.emulator)
    console = Console(options.machine, emulator, options.roms.resolve(), options.build.resolve(), options.pal)
    replay = options.replay and options.replay.resolve()
    name = "-".join([options.machine, Path(emulator).stem.removesuffix("_libretro"), "pal" if options.pal else "ntsc"])
    folder = console.roms / "checks" / f"{name}-{options.check}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    os.chdir(folder)
    subject = f"{name}, {replay.stem}" if replay else name
    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(MOST_SECONDS)
    try:
        if replay:
            ticks = min(options.ticks or sys.maxsize, playback.tick_count(console, replay))
            findings = PLAYBACK_CHECKS[options.check](console, replay, ticks)
        else:
            findings = GAME_CHECKS[options.check](console)
        for finding in findings:
            print(f"ok    {subject}: {finding}", flush=True)
    except (AssertionError, BrokenPipeError) as problem:
        print(f"FAIL  {subject}: {options.check}: {problem}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
