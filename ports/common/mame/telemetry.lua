-- Reads the telemetry block of either ROM, as chicane-rom(5) describes it.
local VERSION = 2
local PLACES = {
    ["32x"] = {":sega32x:32x_slave_sh2", 0x0603FFC0},
    segacd = {":maincpu", 0xFF0000},
}
PLACES["32xe"] = PLACES["32x"]
PLACES.megacd, PLACES.genesis, PLACES.megadriv = PLACES.segacd, PLACES.segacd, PLACES.segacd
local OFFSETS = {version = 8, car_count = 12, inputs = 16, field_count = 20, fields = 24, activity = 28,
                 seed = 32, shown_tick = 36, hold_tick = 40, tick = 44, mode = 48, stage = 52, car = 56, gears = 60}

local machine = manager.machine
local place = assert(PLACES[machine.system.name], "this script is for the 32X and the Mega-CD")
local memory, block = machine.devices[place[1]].spaces["program"], place[2]
local telemetry = {TITLE = 0, PLAYBACK = 1, RACE = 2, MENU = 3, RESULTS = 4, memory = memory}
local listeners, addresses = {}, nil

function telemetry.address(name)
    return block + OFFSETS[name]
end

function telemetry.get(name)
    return memory:read_i32(telemetry.address(name))
end

function telemetry.hold_at(tick)
    memory:write_i32(block + OFFSETS.hold_tick, tick)
end

function telemetry.is_ready()
    return string.pack(">I4I4", memory:read_u32(block), memory:read_u32(block + 4)) == "CHICTELE"
end

-- Each field's id, or with `column` 1 its address.
local function field_table(column)
    local list, fields = {}, telemetry.get("fields") & 0xFFFFFFFF
    for i = 0, telemetry.get("field_count") - 1 do
        list[i + 1] = memory:read_u32(fields + 8 * i + 4 * column)
    end
    return list
end

function telemetry.ids()
    return field_table(0)
end

function telemetry.values()
    local values = {}
    addresses = addresses or field_table(1)
    for i, address in ipairs(addresses) do
        values[i] = memory:read_u32(address)
    end
    return values
end

-- Steer, throttle, brake and buttons.
function telemetry.input(car)
    local at = (telemetry.get("inputs") & 0xFFFFFFFF) + 16 * car
    return memory:read_i32(at), memory:read_i32(at + 4), memory:read_i32(at + 8), memory:read_i32(at + 12)
end

-- Calls `listener` with each tick, at the instant that the ROM publishes it.
function telemetry.on_tick(listener)
    listeners[#listeners + 1] = listener
end

-- A 68000 writes the tick as two words, the high one first.
local high = 0
telemetry.tap = memory:install_write_tap(block + OFFSETS.tick, block + OFFSETS.tick + 3, "tick",
    function(address, data)
        if memory.data_width == 16 and address & 2 == 0 then
            high = data << 16
        elseif telemetry.is_ready() then
            assert(telemetry.get("version") == VERSION, "this ROM needs a newer script")
            for _, listener in ipairs(listeners) do
                listener(high | data)
            end
        end
    end)

return telemetry
