-- Answers the requests that emulator.py describes, in MAME. They come from the file $REQUESTS, and the
-- replies go to $REPLIES. Meanwhile each race is recorded, as it is for a player.
dofile(debug.getinfo(1, "S").source:match("^@(.*/)") .. "../../ports/common/mame/record.lua")
-- MAME runs the script again after a reset.
if IsServing then
    return
end
IsServing = true
local requests, replies = assert(io.open(os.getenv("REQUESTS"))), assert(io.open(os.getenv("REPLIES"), "wb"))
local machine, memory = manager.machine, Telemetry.memory
local screen
for _, each in pairs(machine.screens) do
    screen = each
end

local function button(name)
    for _, port in pairs(machine.ioport.ports) do
        if port.fields["P1 " .. name] and port.fields["P1 " .. name].enabled then
            return port.fields["P1 " .. name]
        end
    end
    error("the pad has no " .. name)
end

local buttons = {}
for bit, name in ipairs({"Up", "Down", "Left", "Right", "B", "C", "A", "Start"}) do
    buttons[bit] = button(name)
end

local answers = {}

function answers.run(pad)
    for bit, field in ipairs(buttons) do
        field:set_value(pad >> bit - 1 & 1)
    end
    coroutine.yield()
end

function answers.reset()
    machine:soft_reset()
end

function answers.read(address, bytes)
    for at = address, address + bytes - 1, 4 do
        replies:write(string.pack(">I4", memory:read_u32(at)))
    end
end

function answers.write(address, number)
    memory:write_u32(address, number)
end

function answers.picture()
    local pixels, width, height = screen:pixels()
    replies:write(width, " ", height, "\n", pixels)
end

local server = coroutine.create(function()
    replies:write(1 / screen.frame_period, " ", machine.samplerate or 48000, "\n"):flush()
    for request in requests:lines() do
        local name, first, second = request:match("^(%a+) ?(%d*) ?(%d*)$")
        answers[name](tonumber(first), tonumber(second))
        replies:flush()
    end
end)

emu.register_frame_done(function()
    local ok, problem = coroutine.resume(server)
    if not ok or coroutine.status(server) == "dead" then
        EndRecording()
        io.stderr:write(ok and "" or problem .. "\n")
        -- MAME often crashes on its own way out once a script is loaded.
        os.exit(ok and 0 or 1)
    end
end)
