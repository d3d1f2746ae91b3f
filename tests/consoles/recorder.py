"""Records a race in a libretro core, into the files that record.lua writes in MAME.

A core can be looked into only between video frames, which may be within a tick. So the ROM is held at each tick.
"""
import struct
from collections.abc import Callable
from pathlib import Path

from emulator import Emulator, Telemetry


class Recorder:
    def __init__(self, emulator: Emulator) -> None:
        """The ROM has yet to begin the race."""
        self.emulator = emulator
        self.fields = emulator.field_addresses()
        self.states: list[list[int]] = []
        self.inputs = ["tick,car,steer,throttle,brake,shift,reset,dropped"]
        emulator.hold_at(0)

    def state(self) -> list[int]:
        first = min(self.fields.values())
        memory = self.emulator.read(first, max(self.fields.values()) + 4 - first)
        return [struct.unpack_from(">i", memory, address - first)[0] for address in self.fields.values()]

    def step(self, after_frame: Callable[[Telemetry], None] = lambda block: None) -> None:
        """Records tick 0 of a race that has begun, and then each next one."""
        tick = len(self.states)
        self.emulator.hold_at(tick)
        for _ in range(60):
            self.emulator.run()
            block = self.emulator.telemetry()
            after_frame(block)
            if block.tick == tick:
                break
        assert block.tick == tick, f"gave up waiting for tick {tick}"
        self.states.append(self.state())
        inputs = struct.iter_unpack(">4i", self.emulator.read(block.inputs, 16 * block.car_count)) if tick > 0 else ()
        for car, (steer, throttle, brake, buttons) in enumerate(inputs):
            row = (tick - 1, car, steer, throttle, brake, (buttons & 1) - (buttons >> 1 & 1), buttons >> 2 & 1, buttons >> 3 & 1)
            self.inputs.append(",".join(map(str, row)))

    def save(self, name: str) -> None:
        numbers = [1, len(self.fields), *self.fields, *(value & 0xFFFFFFFF for state in self.states for value in state)]
        Path(f"{name}.trace").write_bytes(b"CHICTRAC" + struct.pack(f"<{len(numbers)}I", *numbers))
        Path(f"{name}.csv").write_text("\n".join([*self.inputs, f"{len(self.states) - 1},0,0,0,0,0,0,0\n"]))
