"""Checks of the game, played on the emulated pad. Each yields a line for what it has found to be right."""
import json
import shlex
import struct
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from emulator import A, B, C, DOWN, LEFT, MENU, RACE, RESULTS, RIGHT, START, TITLE, UP, Console, Emulator
from pictures import CHASE, RAISED, Comparison, Host, Picture
from playback import chicane
from recorder import Recorder
from sound import has_note, loudness

# From chicane-replay(5).
OFFSET, SIDE_SPEED, STATUS, LINE_TIME = 0x04000005, 0x04000007, 0x07000001, 0x07000003
METRE, FINISHED, GREEN_LIGHT_TICK = 16384, 1, 180


def open_menu(emulator: Emulator) -> None:
    emulator.run_until("the title", 20, lambda block: block.activity == TITLE and block.tick > 10)
    emulator.press(START)
    assert emulator.telemetry().activity == MENU, "START did not open the menu"


def press_each(emulator: Emulator, *buttons: int) -> None:
    for button in buttons:
        emulator.press(button)


def settled_picture(emulator: Emulator, name: str) -> Picture:
    emulator.run(40)
    picture = emulator.picture()
    picture.save(f"{name}.png")
    return picture


def printed_commands() -> list[list[str]]:
    """The arguments of those that MAME's script has printed, to make replays of its races."""
    return [shlex.split(line)[1:] for line in Path("emulator.log").read_text().splitlines() if line.startswith("chicane race ")]


def check_loading(console: Console) -> Iterator[str]:
    with Emulator(console) as emulator:
        emulator.run(round(emulator.hertz))
        loading = emulator.picture()
    loading.save("loading.png")
    assert loading.colour_count() > 1, "the screen is blank after a second"
    yield "it shows something within a second"
    with Emulator(replace(console, has_drive=False)) as emulator:
        emulator.run(round(5 * emulator.hertz))
        message = settled_picture(emulator, "no-drive")
        assert message.colour_count() > 1 and message != loading, "with no drive, it does not say so"
        assert message == settled_picture(emulator, "no-drive"), "the message does not stay"
    yield "with no drive, it shows a message"


def check_screens(console: Console) -> Iterator[str]:
    with Emulator(console) as emulator:
        emulator.run_until("the title", 20, lambda block: block.tick > 30)
        title = settled_picture(emulator, "title")
        emulator.run_until("the demonstration", 5, lambda block: block.tick > 200)
        assert emulator.telemetry().activity == TITLE, "it left the title by itself"
        assert settled_picture(emulator, "demonstration") != title, "the demonstration does not move"
        open_menu(emulator)
        menus = [settled_picture(emulator, "menu")]
        tune_frames = []
        emulator.press(UP)
        for tune in range(4):
            menus.append(settled_picture(emulator, f"menu-tune-{tune}"))
            tune_frames.append((emulator.frames - 30, emulator.frames))
            emulator.press(RIGHT)
        assert len(set(menus)) == len(menus), "the menu does not show what is chosen"
        assert settled_picture(emulator, "menu-tune-0") == menus[1], "the choices do not go round"
        press_each(emulator, LEFT, START)
        race_frame = emulator.frames
        emulator.run_until("the green light", 5, lambda block: block.activity == RACE and block.tick > 230)
        emulator.press(START)
        paused = emulator.telemetry().tick
        settled_picture(emulator, "paused")
        assert emulator.telemetry().tick == paused, "START did not pause"
        press_each(emulator, START, START)
        assert emulator.telemetry().tick > paused, "START did not go on"
        emulator.press(A)
        assert emulator.telemetry().activity == MENU, "A did not give up"
    yield "the title moves, the menu answers the pad, and a race can be paused and given up"
    samples, each = emulator.sound(), emulator.sample_rate / emulator.hertz
    *tunes, quiet = (loudness(samples[round(first * each) : round(end * each)]) for first, end in tune_frames)
    assert min(tunes) > 100 > 10 * quiet and len(set(tunes)) == 3, f"the tunes are as loud as {tunes}, and none as {quiet}"
    for hertz in (440, 880):
        assert has_note(samples[round(race_frame * each) :], emulator.sample_rate, hertz), f"no note at {hertz} Hz"
    yield "each tune plays, none is silent, and the start lights ring at their pitch"


def compare(console: Console, frames: list[tuple[int, Picture]], view: int) -> int:
    comparison = Comparison(Host(console.build, Path("pad.replay"), console.machine, view), is_exact=console.emulator == "mame")
    for shown_tick, picture in frames:
        comparison.add(shown_tick, picture)
    comparison.check()
    return len(comparison.seen)


def check_pad(console: Console) -> Iterator[str]:
    # The buttons that are down from each tick.
    drive = {0: B, 280: B | UP, 284: B, 330: B | RIGHT, 350: B, 420: A, 460: DOWN, 464: 0}
    frames: dict[int, list[tuple[int, Picture]]] = {CHASE: [], RAISED: []}
    with Emulator(console) as emulator:
        open_menu(emulator)
        press_each(emulator, RIGHT, DOWN, *[RIGHT] * 7, DOWN, LEFT, DOWN, RIGHT)
        recorder = Recorder(emulator)
        emulator.press(START)
        for tick in range(501):
            recorder.step(lambda block: frames[CHASE].append((block.shown_tick, emulator.picture())))
            emulator.pad = drive.get(tick, emulator.pad)
        emulator.press(C, 40)
        for _ in range(5):
            emulator.run()
            frames[RAISED].append((emulator.telemetry().shown_tick, emulator.picture()))
        seed = emulator.telemetry().seed
    recorder.save("pad")
    chicane(console, "race", "--mode", "trial", "--stage", 8, "--car", "bison", "--gears", "manual", "--seed", seed,
            "--driver", "pad.csv", "-o", "pad.replay")
    chicane(console, "replay", "verify", "pad.replay")
    chicane(console, "diff", "pad.replay", "pad.trace")
    pictures = compare(console, frames[CHASE], CHASE) + compare(console, frames[RAISED], RAISED)
    yield f"a race with the menu's choices verifies on the host, with the same states and {pictures} pictures"
    rows = [json.loads(line) for line in chicane(console, "export", "pad.replay", "--format", "jsonl", "-o", "-").splitlines()]
    assert rows[320]["offset_m"] == rows[0]["offset_m"] and rows[320]["speed_kmh"] > 40, "B does not accelerate"
    assert rows[420]["offset_m"] > rows[0]["offset_m"] + 1, "right does not steer"
    assert rows[460]["speed_kmh"] < rows[420]["speed_kmh"] - 20, "A does not brake"
    assert [rows[tick]["gear"] for tick in (270, 400, 500)] == [1, 2, 1], "up and down do not shift"
    yield "the pad accelerates, steers, brakes, shifts and changes the view"
    if emulator.is_mame:
        chicane(console, *printed_commands()[0])
        chicane(console, "diff", "race-1.replay", "pad.replay")
        yield "the command that MAME's script prints makes that replay"


def drive_to_results(emulator: Emulator, lost_ticks: int) -> int:
    """Keeps to the middle of the road, after dawdling at the start. Returns the time at the goal."""
    addresses = emulator.field_addresses()

    def field(field_id: int) -> int:
        return int(struct.unpack(">i", emulator.read(addresses[field_id], 4))[0])

    emulator.press(START)
    while (block := emulator.telemetry()).activity == RACE:
        assert block.tick < 16000, "the race does not end"
        aim = (field(OFFSET) + 20 * field(SIDE_SPEED)) / METRE
        emulator.pad = LEFT if aim > 1 else RIGHT if aim < -1 else 0
        emulator.pad |= B if block.tick > GREEN_LIGHT_TICK + lost_ticks and abs(aim) < 5 else 0
        emulator.run()
    emulator.pad = 0
    assert block.activity == RESULTS and field(STATUS) == FINISHED, "the scripted drive did not reach the goal"
    return field(LINE_TIME)


def check_results(console: Console) -> Iterator[str]:
    with Emulator(console) as emulator:
        open_menu(emulator)
        # A time trial has no traffic, so the times depend on the dawdling alone. MAME is slow, and runs one.
        press_each(emulator, RIGHT, DOWN, LEFT, DOWN, RIGHT)
        best_time, menu, times = 0, settled_picture(emulator, "menu"), []
        for lost_ticks in (300,) if emulator.is_mame else (300, 0, 600):
            times.append(drive_to_results(emulator, lost_ticks))
            assert settled_picture(emulator, f"results-{len(times)}") != menu
            emulator.press(START)
            last_menu, menu = menu, settled_picture(emulator, f"menu-{len(times)}")
            is_record = best_time == 0 or times[-1] < best_time
            assert (menu != last_menu) == is_record, f"after the times {times}, the menu has the wrong best"
            best_time = times[-1] if is_record else best_time
        # MAME's reset clears the 68000's memory, as a console's does not.
        if not emulator.is_mame or console.machine == "32x":
            emulator.reset()
            open_menu(emulator)
            press_each(emulator, RIGHT, DOWN, LEFT, DOWN, RIGHT)
            assert settled_picture(emulator, "menu-after-reset") == menu, "a reset lost the best time"
    if not emulator.is_mame:
        assert times[1] < times[0] < times[2], f"the times {times} were to be fair, good and poor"
        yield "a race ends in its results, and only a better time replaces the menu's best"
        return
    assert json.loads(chicane(console, *printed_commands()[0], "--json"))["time_ms"] == best_time, "the host has another time"
    chicane(console, "diff", "race-1.replay", "race-1.trace")
    yield "a race ends in its results and a best time, and becomes a replay with the same states and time"
