-- What the tests' scripts share. Their files go in the current folder.
local here = debug.getinfo(1, "S").source:match("^@(.*/)")
dofile(here .. "../../ports/common/mame/record.lua")
local session = {}

for _, screen in pairs(manager.machine.screens) do
    session.screen = screen
end

-- MAME often crashes on its own way out once a script is loaded.
function session.finish(problem)
    EndRecording()
    print(problem and "problem: " .. problem or "finished")
    io.stdout:flush()
    os.exit(problem and 1 or 0)
end

-- As `chicane render --hash` prints it.
function session.picture_hash()
    local pixels, width, height = session.screen:pixels()
    local row_format, hash = "<" .. string.rep("I4", width), 0xCBF29CE484222325
    for y = 0, height - 1 do
        local row = {string.unpack(row_format, pixels, 1 + 4 * width * y)}
        for x = 1, width do
            hash = (hash ~ row[x] & 0xFFFFFF) * 0x100000001B3
        end
    end
    return string.format("%016x", hash)
end

-- Runs `script` as a coroutine, which goes on each time that it yields and a video frame ends.
function session.run(script)
    local thread = coroutine.create(script)
    emu.register_frame_done(function()
        local ok, problem = coroutine.resume(thread)
        if not ok or coroutine.status(thread) == "dead" then
            session.finish(not ok and problem or nil)
        end
    end)
end

function session.await(what, most_frames, condition)
    for _ = 1, most_frames do
        if Telemetry.is_ready() and condition() then
            return
        end
        coroutine.yield()
    end
    error("gave up waiting for " .. what, 0)
end

return session
