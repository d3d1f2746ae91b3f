-- Times what a cartridge does between its signals: ticks, which must keep to a budget, or pictures,
-- which must cost what the model says.
local TICK_BUDGET_CYCLES = 50000
local MOST_BIAS, MOST_MISS = 0.04, 0.15
local CLOCK_HZ = 53693175 / 7
local BEGIN, END, SAME = 1, 2, 3
local SIGNAL, ESTIMATE_HIGH, ESTIMATE_LOW = 0xFF0000, 0xFF0004, 0xFF0006

local machine = manager.machine
local began, last, count, total, worst, worst_index = 0, 0, 0, 0, 0, 0
local estimate_high, estimated, worst_miss = 0, 0, 0

local function judge_ticks()
    print(string.format("68000: %d ticks, mean %.0f cycles, worst %.0f at tick %d, budget %d",
        count, total / count, worst, worst_index, TICK_BUDGET_CYCLES))
    return worst <= TICK_BUDGET_CYCLES
end

local function judge_pictures()
    local bias = estimated / total - 1
    print(string.format("68000: %d pictures, mean %.0f cycles, worst %.0f; the model is out by " ..
        "%+.1f%% over all, and %.1f%% at most", count, total / count, worst, 100 * bias, 100 * worst_miss))
    return math.abs(bias) <= MOST_BIAS and worst_miss <= MOST_MISS
end

local function finish(is_same)
    local judge = os.getenv("CARTRIDGE") == "ticks" and judge_ticks or judge_pictures
    local passes = count > 0 and judge()
    print("68000: the last state " .. (is_same and "equals" or "DIFFERS FROM") .. " the host's")
    io.stdout:flush()
    -- MAME often crashes on its own way out once a script is loaded.
    os.exit(is_same and passes and 0 or 1)
end

local function on_signal(signal)
    local now = machine.time:as_double()
    if signal == BEGIN then
        began = now
    elseif signal == END then
        last = (now - began) * CLOCK_HZ
        if last > worst then
            worst, worst_index = last, count
        end
        count, total = count + 1, total + last
    else
        finish(signal == SAME)
    end
end

-- Global, because a tap that is collected stops working.
Tap = machine.devices[":maincpu"].spaces["program"]:install_write_tap(SIGNAL, ESTIMATE_LOW + 1, "signal",
    function(address, word)
        if address == SIGNAL then
            on_signal(word)
        elseif address == ESTIMATE_HIGH then
            estimate_high = word
        elseif address == ESTIMATE_LOW then
            local estimate = estimate_high * 65536 + word
            estimated = estimated + estimate
            worst_miss = math.max(worst_miss, math.abs(estimate / last - 1))
        end
    end)
