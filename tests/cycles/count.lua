-- Times each race_step between the cartridge's signals, and judges the worst against the budget.
local BUDGET_CYCLES = 50000
local CLOCK_HZ = 53693175 / 7
local BEGIN, END, SAME = 1, 2, 3

local machine = manager.machine
local began, ticks, total, worst, worst_tick = 0, 0, 0, 0, 0

local function report(is_same)
    print(string.format("68000: %d ticks, mean %.0f cycles, worst %.0f at tick %d, budget %d",
        ticks, total / math.max(ticks, 1), worst, worst_tick, BUDGET_CYCLES))
    print("68000: the last state " .. (is_same and "equals" or "DIFFERS FROM") .. " the host's")
    io.stdout:flush()
    -- MAME often crashes on its own way out once a script is loaded.
    os.exit(is_same and total > 0 and worst <= BUDGET_CYCLES and 0 or 1)
end

-- Global, because a tap that is collected stops working.
Tap = machine.devices[":maincpu"].spaces["program"]:install_write_tap(0xFF0000, 0xFF0001, "signal",
    function(_, signal)
        local now = machine.time:as_double()
        if signal == BEGIN then
            began = now
        elseif signal == END then
            local cycles = (now - began) * CLOCK_HZ
            if cycles > worst then
                worst, worst_tick = cycles, ticks
            end
            ticks, total = ticks + 1, total + cycles
        else
            report(signal == SAME)
        end
    end)
