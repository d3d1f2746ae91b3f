#!/usr/bin/env python3
"""Drives through `chicane race --driver pipe`, with any other options of that: bot.py --laps 1"""

import json
import math
import subprocess
import sys
from typing import Any

CORNERING_MPS2 = 22.0
BRAKING_MPS2 = 20.0
STUNT_MPS = 42.0  # enough for a loop or a jump
STUNT_GRIP_MPS2 = {"dirt": 11.0, "ice": 5.0}


def choose_offset(seen: dict[str, Any]) -> float:
    """The lane with the most room ahead, on the left road where there is a fork."""
    road, offset = seen["road"][3], seen["car"]["offset_m"]
    lanes = [lane * road["half_width_m"] * 2 / 3 - road["split_m"] for lane in (0, -1, 1)]

    def worth(lane: float) -> float:
        blocking = [v["ahead_m"] for v in seen["traffic"] if v["ahead_m"] > -6 and abs(v["offset_m"] - lane) < 3]
        return float(min(blocking + [120]) - 3 * abs(lane - offset))

    return float(max(lanes, key=worth))


def drive_road(seen: dict[str, Any]) -> dict[str, int]:
    car = seen["car"]
    speed_mps = car["speed_kmh"] / 3.6
    too_fast = any(
        (speed_mps**2 - 2 * BRAKING_MPS2 * point["ahead_m"]) * abs(point["curvature"]) > CORNERING_MPS2
        for point in seen["road"]
    )
    for_bend = 3.6 * seen["road"][1]["curvature"] * speed_mps**2
    for_lane = 16 * (choose_offset(seen) - car["offset_m"]) - 0.8 * car["side_speed_kmh"]
    steer = round(max(-127, min(for_bend + for_lane, 127)))
    return {"steer": steer, "throttle": 0 if too_fast else 255, "brake": 255 if too_fast else 0}


def sideways_bend(before: dict[str, Any], here: dict[str, Any], after: dict[str, Any]) -> float:
    """The curvature at a point, less the part that presses the car onto the road, as in a loop."""
    bow = [a - 2 * b + c for a, b, c in zip(before["at_m"], here["at_m"], after["at_m"])]
    upward = sum(a * b for a, b in zip(bow, here["up"]))
    return math.dist(bow, [upward * a for a in here["up"]]) / float(after["ahead_m"] - here["ahead_m"]) ** 2


def drive_stunts(seen: dict[str, Any]) -> dict[str, int]:
    route, speed_mps = seen["route"], seen["car"]["speed_kmh"] / 3.6
    too_fast = speed_mps > STUNT_MPS or any(
        (speed_mps**2 - BRAKING_MPS2 * before["ahead_m"]) * sideways_bend(before, here, after)
        > STUNT_GRIP_MPS2.get(here["surface"], CORNERING_MPS2)
        for before, here, after in zip(route, route[1:], route[2:])
    )
    right, _, ahead = route[2]["from_car_m"]
    steer = round(max(-127, min(600 * math.atan2(right, ahead), 127)))
    return {"steer": steer, "throttle": 0 if too_fast else 255, "brake": 128 if too_fast else 0}


def decide(seen: dict[str, Any]) -> dict[str, int]:
    return drive_stunts(seen) if "route" in seen else drive_road(seen)


def main() -> int:
    command = ["chicane", "race", "--driver", "pipe", *sys.argv[1:]]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as race:
        assert race.stdin is not None and race.stdout is not None
        for line in race.stdout:
            if line.startswith('{"tick":'):
                print(json.dumps(decide(json.loads(line))), file=race.stdin, flush=True)
            else:  # what --json or --help asks for
                print(line, end="")
    return race.returncode


if __name__ == "__main__":
    sys.exit(main())
