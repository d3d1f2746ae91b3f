-- Writes each race that a ROM plays as NAME-N.trace and NAME-N.csv, with the first N that is free.
-- NAME is $CHICANE_RECORD, or else "race". Usage: mame ... -autoboot_script record.lua
local here = debug.getinfo(1, "S").source:match("^@(.*/)") or ""

-- MAME reads only the boot image, so this loads Program RAM as a disc would.
if manager.machine.devices[":segacd:segacd_68k"] then
    local path = assert(os.getenv("CHICANE_PROGRAM"), "CHICANE_PROGRAM must name program-ram.bin")
    local program = assert(io.open(path, "rb")):read("a")
    local memory = manager.machine.devices[":segacd:segacd_68k"].spaces["program"]
    for at = 0, #program - 2, 2 do
        memory:write_u16(at, (string.unpack(">I2", program, at + 1)))
    end
end

-- MAME runs the script again after a reset.
if Telemetry ~= nil then
    return
end
-- Global, because a tap that is collected stops working.
Telemetry = dofile(here .. "telemetry.lua")
local race = nil

local function exists(path)
    local file = io.open(path)
    return file ~= nil and file:close()
end

local function free_name()
    for number = 1, math.maxinteger do
        local name = string.format("%s-%d", os.getenv("CHICANE_RECORD") or "race", number)
        if not exists(name .. ".trace") and not exists(name .. ".csv") then
            return name
        end
    end
end

local function write_numbers(file, numbers)
    file:write(string.pack("<" .. string.rep("I4", #numbers), table.unpack(numbers)))
end

local function write_inputs(tick)
    for car = 0, Telemetry.get("car_count") - 1 do
        local steer, throttle, brake, buttons = Telemetry.input(car)
        race.inputs:write(table.concat({tick, car, steer, throttle, brake, (buttons & 1) - (buttons >> 1 & 1),
                                        buttons >> 2 & 1, buttons >> 3 & 1}, ","), "\n")
    end
end

local function race_options()
    local modes, cars, gears = {"arcade", "trial", "continuous"}, {"bison", "corsa", "stiletto"}, {"auto", "manual"}
    return string.format("--mode %s --stage %d --car %s --gears %s --seed %d", modes[Telemetry.get("mode") + 1],
                         Telemetry.get("stage") + 1, cars[Telemetry.get("car") + 1], gears[Telemetry.get("gears") + 1],
                         Telemetry.get("seed"))
end

local function begin_race()
    local name = free_name()
    race = {name = name, options = Telemetry.get("activity") == Telemetry.RACE and race_options(),
            trace = assert(io.open(name .. ".trace", "wb")), inputs = assert(io.open(name .. ".csv", "w"))}
    race.trace:write("CHICTRAC")
    write_numbers(race.trace, {1, Telemetry.get("field_count")})
    write_numbers(race.trace, Telemetry.ids())
    race.inputs:write("tick,car,steer,throttle,brake,shift,reset,dropped\n")
end

function EndRecording()
    if race == nil then
        return
    end
    -- The last row says when the race stops.
    race.inputs:write(race.tick, ",0,0,0,0,0,0,0\n")
    assert(race.inputs:close())
    assert(race.trace:close())
    print(string.format("chicane: %d ticks are in %s.trace and .csv", race.tick, race.name))
    if race.options then
        local quoted = "'" .. race.name:gsub("'", "'\\''") .. "'"
        print(string.format("chicane race %s --driver %s.csv -o %s.replay", race.options, quoted, quoted))
    end
    io.stdout:flush()
    race = nil
end

Telemetry.on_tick(function(tick)
    local activity = Telemetry.get("activity")
    local is_racing = activity == Telemetry.PLAYBACK or activity == Telemetry.RACE
    if tick == 0 or not is_racing then
        EndRecording()
    end
    if tick == 0 and is_racing then
        begin_race()
    end
    if race ~= nil then
        race.tick = tick
        write_numbers(race.trace, Telemetry.values())
        if tick > 0 then
            write_inputs(tick - 1)
        end
    end
end)
emu.register_stop(EndRecording)
