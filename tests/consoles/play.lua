-- Plays the game on the emulated pad: START, full throttle, a turn to the right, a pause and the brake.
-- frames.txt gets the hash of one picture.
local session = dofile(debug.getinfo(1, "S").source:match("^@(.*/)") .. "session.lua")

local function button(name)
    for _, port in pairs(manager.machine.ioport.ports) do
        if port.fields["P1 " .. name] and port.fields["P1 " .. name].enabled then
            return port.fields["P1 " .. name]
        end
    end
    error("the pad has no " .. name)
end

local function wait(frames)
    for _ = 1, frames do
        coroutine.yield()
    end
end

local function press(name, frames)
    button(name):set_value(1)
    wait(frames)
    button(name):set_value(0)
    wait(3)
end

local function drive_to(tick)
    session.await("tick " .. tick, 600, function() return Telemetry.get("tick") >= tick end)
end

session.run(function()
    session.await("the title", 600, function() return Telemetry.get("tick") > 30 end)
    local title = session.picture_hash()
    drive_to(240)
    assert(Telemetry.get("activity") == Telemetry.TITLE, "it left the title by itself")
    assert(session.picture_hash() ~= title, "the demonstration does not move")
    press("Start", 3)
    assert(Telemetry.get("activity") == Telemetry.RACE, "START did not begin a race")
    button("B"):set_value(1)
    drive_to(330)
    press("Right", 20)
    drive_to(420)
    press("Start", 3)
    local paused = Telemetry.get("tick")
    wait(10)
    assert(Telemetry.get("tick") == paused, "START did not pause")
    press("Start", 3)
    button("B"):set_value(0)
    press("A", 40)
    press("C", 3)
    Telemetry.hold_at(500)
    session.await("the last picture", 120, function() return Telemetry.get("shown_tick") == 500 end)
    wait(2)
    assert(io.open("frames.txt", "w")):write("500 ", session.picture_hash(), "\n"):close()
end)
