#!/usr/bin/env python3
"""An environment for training a driver, shaped like Gymnasium's. It needs only libchicane.

    env = ChicaneEnv(track="funfair")
    observation, info = env.reset(seed=1)
    observation, reward, terminated, truncated, info = env.step((steer, pedal))

An action is two numbers from -1 to 1: left to right, and full brake to full throttle.
An observation is the speed in 100 km/h, the offset from the middle of the road in 10 m, that
offset's change in 10 m/s, and the curvature at LOOK_AHEAD_M in 1/(100 m). Each is held to 10
either way. The reward is the metres gained, as far as the car's speed accounts for them, so a
short cut earns nothing. An episode is one lap.

Run as a program, it drives a lap by a simple rule. Name a file to keep the replay:

    python3 env.py lap.replay
"""

import ctypes as c
import math
import os
import sys
from collections.abc import Mapping, Sequence

LOOK_AHEAD_M = (0, 20, 40, 70, 100, 150)
TICKS_PER_SECOND = 60
OK, END = 0, 1
TRIAL = 1

Observation = tuple[float, ...]
Info = dict[str, float]


# These follow <chicane/chicane.h>.
class Error(c.Structure):
    _fields_ = [("status", c.c_int), ("message", c.c_char * 2048)]


class Player(c.Structure):
    _fields_ = [
        ("car", c.c_char_p),
        ("name", c.c_char_p),
        ("has_manual_gears", c.c_bool),
        ("is_ai", c.c_bool),
    ]


class Setup(c.Structure):
    _fields_ = [
        *((name, c.c_char_p) for name in ("track", "stage")),
        *((name, c.c_int32) for name in ("mode", "laps", "difficulty", "traffic")),
        *((name, c.c_int32) for name in ("player_count", "rival_count")),
        ("seed", c.c_uint32),
        ("players", Player * 8),
        ("reserved", c.c_int64 * 8),
    ]


class Input(c.Structure):
    _fields_ = [(name, c.c_int32) for name in ("steer", "throttle", "brake", "buttons")]


class Car(c.Structure):
    _fields_ = [
        *((name, c.c_double) for name in ("speed_kmh", "distance_m", "offset_m", "lap_length_m")),
        *((name, c.c_int32) for name in ("laps", "place", "time_ms")),
        *((name, c.c_bool) for name in ("is_racing", "has_finished")),
    ]


lib = c.CDLL("libchicane.so.0")
lib.chicane_default_setup.restype = Setup
lib.chicane_race_create.restype = c.c_void_p
lib.chicane_race_state.restype = c.c_void_p
lib.chicane_race_destroy.restype = None
lib.chicane_car.restype = c.c_bool
lib.chicane_curvature.restype = c.c_double


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


class ChicaneEnv:
    def __init__(
        self, track: str | None = None, traffic: int = 0, ticks_per_step: int = 4, limit_s: int = 300
    ) -> None:
        self._setup = lib.chicane_default_setup()
        self._setup.track = os.fsencode(track) if track is not None else None
        self._setup.mode, self._setup.laps, self._setup.traffic = TRIAL, 1, traffic
        self._ticks_per_step, self._limit_s = ticks_per_step, limit_s
        self._race, self._error, self._car = c.c_void_p(), Error(), Car()

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[Observation, Info]:
        """Starts a lap at the green light. Without a seed, it takes the next one."""
        self.close()
        self._setup.seed = self._setup.seed + 1 if seed is None else seed
        self._race = c.c_void_p(lib.chicane_race_create(c.byref(self._setup), c.byref(self._error)))
        self._check()
        self._run(Input(), 3 * TICKS_PER_SECOND)
        return self._observe(self._car.offset_m), self._info()

    def step(self, action: Sequence[float]) -> tuple[Observation, float, bool, bool, Info]:
        if any(math.isnan(value) for value in action):
            raise ValueError("an action is not a number")
        steer, pedal = (clamp(float(value), 1) for value in action)
        offset_m, progress_m = self._car.offset_m, self._progress_m()
        # The library holds each pedal to its range, so the negative one counts as 0.
        controls = Input(round(steer * 127), round(pedal * 255), round(-pedal * 255))
        self._run(controls, self._ticks_per_step)
        terminated = not self._car.is_racing
        truncated = not terminated and self._car.time_ms >= self._limit_s * 1000
        # Twice, since the inside of a bend is shorter than its middle.
        reach_m = 2 * abs(self._car.speed_kmh) / 3.6 * self._ticks_per_step / TICKS_PER_SECOND
        reward = clamp(self._progress_m() - progress_m, reach_m)
        return self._observe(offset_m), reward, terminated, truncated, self._info()

    def record(self, path: str) -> None:
        """Keeps this episode, from its start until the next reset or close, as a replay."""
        lib.chicane_race_record(self._open_race(), os.fsencode(path), 0, c.byref(self._error))
        self._check()

    def close(self) -> None:
        if self._race:
            lib.chicane_race_end_recording(self._race, c.byref(self._error))
            lib.chicane_race_destroy(self._race)
            self._race = c.c_void_p()
            self._check()

    def __del__(self) -> None:
        lib.chicane_race_destroy(self._race)

    def _check(self) -> None:
        if self._error.status not in (OK, END):
            raise RuntimeError(self._error.message.decode(errors="replace"))

    def _open_race(self) -> c.c_void_p:
        if not self._race:
            raise RuntimeError("call reset first")
        return self._race

    def _state(self) -> c.c_void_p:
        return c.c_void_p(lib.chicane_race_state(self._race))

    def _run(self, controls: Input, ticks: int) -> None:
        for _ in range(ticks):
            lib.chicane_race_step(self._open_race(), c.byref(controls), c.byref(self._error))
            self._check()
        lib.chicane_car(self._state(), 0, c.byref(self._car))

    def _progress_m(self) -> float:
        return float(self._car.lap_length_m if self._car.has_finished else self._car.distance_m)

    def _observe(self, last_offset_m: float) -> Observation:
        car, state = self._car, self._state()
        drift_m_s = (car.offset_m - last_offset_m) * TICKS_PER_SECOND / self._ticks_per_step
        bends = (lib.chicane_curvature(state, 0, c.c_double(m)) * 100 for m in LOOK_AHEAD_M)
        values = (car.speed_kmh / 100, car.offset_m / 10, drift_m_s / 10, *bends)
        return tuple(clamp(value, 10.0) for value in values)

    def _info(self) -> Info:
        return {"time_s": self._car.time_ms / 1000, "distance_m": self._progress_m()}


def main() -> None:
    env = ChicaneEnv()
    observation, info = env.reset(seed=0)
    if len(sys.argv) > 1:
        env.record(sys.argv[1])
    terminated = truncated = False
    while not (terminated or truncated):
        speed, offset, drift, *bends = observation
        is_too_fast = speed**2 * max(abs(bend) for bend in bends) > 4
        action = (bends[0] - 3 * offset - drift, -1 if is_too_fast else 1)
        observation, _, terminated, truncated, info = env.step(action)
    env.close()
    print(f"{info['distance_m']:.0f} m in {info['time_s']:.3f} s")


if __name__ == "__main__":
    main()
