"""Checks of a ROM that plays a replay. Each yields a line for what it has found to be right."""
import csv
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from emulator import PLAYBACK, START, TITLE, Console, Emulator
from pictures import Comparison, Host
from recorder import Recorder

TICKS_PER_SECOND = 60
STRETCH_TICKS = 10 * TICKS_PER_SECOND


def chicane(console: Console, *arguments: object, status: int = 0) -> str:
    command = [str(console.build / "bin/chicane"), *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == status, f"'{' '.join(command)}' exited with {result.returncode}: {result.stdout}{result.stderr}"
    return result.stdout


def tick_count(console: Console, replay: Path) -> int:
    return int(json.loads(chicane(console, "replay", "info", "--json", replay))["ticks"])


def start_playback(emulator: Emulator) -> None:
    emulator.run_until("the title", 20, lambda block: block.activity == TITLE and block.tick > 10)
    emulator.pad = START
    emulator.run_until("the playback", 1, lambda block: block.activity == PLAYBACK and block.tick < 10)
    emulator.pad = 0


def watch(emulator: Emulator, replay: Path, ticks: int) -> tuple[Comparison, float]:
    """Also returns how far the race's lead over the video frames varied, in ticks."""
    console = emulator.console
    comparison = Comparison(Host(console.build, replay, console.machine), is_exact=emulator.is_mame)
    leads = []
    start_playback(emulator)
    while min(comparison.said[-1 - Comparison.LAG :], default=-1) < ticks:
        emulator.run()
        block = emulator.telemetry()
        assert block.activity == PLAYBACK and len(comparison.said) < 2 * ticks + 120, "the playback stopped short"
        comparison.add(block.shown_tick, emulator.picture())
        if 0 < block.tick < ticks:
            leads.append(block.tick - emulator.frames * TICKS_PER_SECOND / round(emulator.hertz))
    return comparison, max(leads) - min(leads)


def record(emulator: Emulator, ticks: int) -> None:
    """Leaves race-1.trace and race-1.csv, which MAME writes by itself."""
    if emulator.is_mame:
        start_playback(emulator)
        emulator.run_until("the end", 2 + ticks / 50, lambda block: block.tick >= ticks)
        return
    recorder = Recorder(emulator)
    start_playback(emulator)
    for _ in range(ticks + 1):
        recorder.step()
    recorder.save("race-1")


def first_wrong_tick(console: Console, replay: Path, is_whole: bool) -> int | None:
    """Of race-1.trace. `diff` also counts it as a difference if that ends early."""
    command = [str(console.build / "bin/chicane"), "diff", "--json", str(replay), "race-1.trace"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode in (0, 1), result.stderr
    tick: int | None = json.loads(result.stdout)["first_state_tick"]
    assert tick is not None or result.returncode == 0 or not is_whole, f"the trace differs: {result.stdout}"
    return tick


def report_states(console: Console, replay: Path, ticks: int) -> str:
    is_whole = ticks == tick_count(console, replay)
    wrong = first_wrong_tick(console, replay, is_whole)
    assert wrong is None, f"the state differs from tick {wrong}"
    chicane(console, "race", "--setup", replay, "--driver", "race-1.csv", "-f", "-o", "again.replay")
    chicane(console, "diff", "again.replay", "race-1.trace")
    assert tick_count(console, Path("again.replay")) >= ticks, "the trace is short"
    return f"the state is the same on all {ticks} ticks"


def rates(shown: list[int], ticks: int) -> list[float]:
    """Pictures a second: over the whole race, and then in each whole stretch of it."""
    spans = [(0, ticks), *((first, first + STRETCH_TICKS) for first in range(0, ticks - STRETCH_TICKS + 1, STRETCH_TICKS))]
    return [sum(first < tick <= last for tick in set(shown)) * TICKS_PER_SECOND / (last - first) for first, last in spans]


def report_pace(console: Console, replay: Path, shown: list[int], ticks: int) -> str:
    """Leaves the ROM's and the model's rates in pace.txt."""
    budget = chicane(console, "render", replay, "--model", console.machine, "--budget", "--to", f"t{ticks}",
                     *(["--pal"] if console.is_pal else []))
    rom = rates(shown, ticks)
    model = rates([int(row["picture_tick"]) for row in csv.DictReader(budget.splitlines())], ticks)
    Path("pace.txt").write_text(f"{rom[0]:.2f} {model[0]:.2f}\n")
    Path("stretches.txt").write_text("".join(f"{ours:.1f} {theirs:.1f}\n" for ours, theirs in zip(rom[1:], model[1:])))
    return f"{rom[0]:.1f} pictures a second, and {min(rom):.1f} in the slowest ten seconds; the model has {model[0]:.1f}"


def check_pictures(console: Console, replay: Path, ticks: int) -> Iterator[str]:
    with Emulator(console) as emulator:
        comparison, drift = watch(emulator, replay, ticks)
        has_rivals = emulator.telemetry().car_count > 1
    Path("shown.txt").write_text("".join(f"{tick}\n" for tick in comparison.said))
    yield report_pace(console, replay, comparison.said, ticks)
    comparison.check()
    yield f"all {len(comparison.seen)} pictures are the same in every pixel, in all {comparison.frames} video frames"
    # A Mega-CD has the time for one car. A video frame may end just before a tick does or just after, and at
    # 50 Hz some have two.
    if console.machine == "32x" or not has_rivals:
        assert drift <= (2.81 if console.is_pal else 1), f"the race strayed by {drift:.1f} ticks from 60 a second"
        yield f"{TICKS_PER_SECOND} ticks in every {round(emulator.hertz)} video frames"
    if emulator.is_mame:
        yield report_states(console, replay, ticks)


def check_states(console: Console, replay: Path, ticks: int) -> Iterator[str]:
    with Emulator(console) as emulator:
        record(emulator, ticks)
    yield report_states(console, replay, ticks)


def check_planted_physics(console: Console, replay: Path, ticks: int) -> Iterator[str]:
    with Emulator(console) as emulator:
        record(emulator, ticks)
    wrong = first_wrong_tick(console, replay, is_whole=False)
    assert wrong == 200, f"the fault at tick 200 was found at {wrong}"
    yield "a fault planted in the physics is found, at its tick"


def check_planted_palette(console: Console, replay: Path, ticks: int) -> Iterator[str]:
    with Emulator(console) as emulator:
        comparison, _ = watch(emulator, replay, ticks)
    assert len(comparison.faults) > comparison.frames / 2, "the pictures match in spite of the fault"
    yield "a fault planted in the palette is found"


def check_reset(console: Console, replay: Path, ticks: int) -> Iterator[str]:
    with Emulator(console) as emulator:
        # Each press comes at another stage of a picture. The last interrupts the start-up.
        for tick in range(20, 26):
            start_playback(emulator)
            emulator.run_until("the playback", 2, lambda block: block.tick >= tick)
            emulator.reset()
        emulator.run(5)
        emulator.reset()
        comparison, _ = watch(emulator, replay, ticks)
    comparison.check()
    yield f"reset restarts the game, seven times over, and its next {len(comparison.seen)} pictures are right"
