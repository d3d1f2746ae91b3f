-- Watches a ROM play its tape up to $LAST_TICK, and fails unless it takes one tick a video frame.
-- frames.txt gets the hashes of a picture every $FRAME_STEP ticks or so, and of $HELD_TICK's exactly.
-- pictures.txt gets each picture's tick and how many video frames it was shown for; and on the 32X, the
-- cycles that both SH-2s spent on it. They are done when the slave writes to $HELPED.
local session = dofile(debug.getinfo(1, "S").source:match("^@(.*/)") .. "session.lua")
local last_tick, held_tick = tonumber(os.getenv("LAST_TICK")), tonumber(os.getenv("HELD_TICK"))
local frame_step = tonumber(os.getenv("FRAME_STEP"))
local frames, pictures = assert(io.open("frames.txt", "w")), assert(io.open("pictures.txt", "w"))

-- A tick ends at a different point of each frame, but never a whole frame from where the first did.
local origin, lateness = nil, 0
Telemetry.on_tick(function(tick)
    if Telemetry.get("activity") ~= Telemetry.PLAYBACK or tick == 0 then
        return
    end
    local frame = manager.machine.time:as_double() / session.screen.frame_period - tick
    origin = (tick == 1 or tick == held_tick + 1) and frame or origin
    lateness = math.max(lateness, math.abs(frame - origin))
end)

local cycles, flipped, finished = {}, 0, 0
if os.getenv("HELPED") ~= "" then
    local function tap(cpu, address, listener)
        return manager.machine.devices[":sega32x:32x_" .. cpu .. "_sh2"].spaces["program"]:install_write_tap(
            address, address + 3, cpu, function(_, data) listener(manager.machine.time:as_double(), data) end)
    end
    Taps = {tap("slave", tonumber(os.getenv("HELPED"), 16), function(now) finished = now end),
            tap("master", Telemetry.address("shown_tick"), function(now, tick)
                cycles[tick], flipped = math.floor((finished - flipped) * 2 * 53693175 * 3 / 7), now
            end)}
end

session.run(function()
    session.await("the playback", 1200, function() return Telemetry.get("activity") == Telemetry.PLAYBACK end)
    Telemetry.hold_at(held_tick)
    local shown, age, next_tick, recent = -1, 0, 0, {-1, -1}
    while shown < last_tick do
        coroutine.yield()
        assert(Telemetry.get("activity") == Telemetry.PLAYBACK and age < 120, "the playback stopped short")
        age = age + 1
        if Telemetry.get("shown_tick") ~= shown then
            if shown >= 0 and shown ~= held_tick and shown ~= 0 then
                pictures:write(shown, " ", age, " ", cycles[shown] or 0, "\n")
            end
            shown, age = Telemetry.get("shown_tick"), 0
        end
        -- The screen's pixels are two frames behind the block.
        local visible = table.remove(recent, 1)
        recent[2] = shown
        if visible >= next_tick or visible == held_tick and Telemetry.get("hold_tick") == held_tick then
            frames:write(visible, " ", session.picture_hash(), "\n")
            next_tick = (visible // frame_step + 1) * frame_step
            Telemetry.hold_at(visible < held_tick and held_tick or -1)
        end
    end
    frames:close()
    pictures:close()
    assert(lateness < 1, string.format("a tick was %.1f video frames late", lateness))
end)
