-- Times what a cartridge does between its signals: ticks, which must keep to a budget, or pictures,
-- which must cost what the model says. A stunt track's ticks have no budget.
local TICK_BUDGET_CYCLES = 50000
local MOST_BIAS, MOST_MISS = 0.04, 0.15
local IS_32X = manager.machine.system.name == "32x"
local CPU, DEVICE = IS_32X and "SH-2" or "68000", IS_32X and ":sega32x:32x_slave_sh2" or ":maincpu"
local CLOCK_HZ = 53693175 / 7 * (IS_32X and 3 or 1)
local BEGIN, END, SAME = 1, 2, 3
local SIGNAL = IS_32X and 0x0603FFC0 or 0xFF0000
local ESTIMATE_HIGH, ESTIMATE_LOW = SIGNAL + 4, SIGNAL + 6

local machine = manager.machine
local began, last, count, total, worst, worst_index = 0, 0, 0, 0, 0, 0
local estimate_high, estimated, worst_miss = 0, 0, 0

local function report_ticks()
    print(string.format("%s: %d ticks, mean %.0f cycles, worst %.0f at tick %d", CPU, count, total / count, worst, worst_index))
    return true
end

local function judge_ticks()
    report_ticks()
    print(CPU .. ": the budget is " .. TICK_BUDGET_CYCLES)
    return worst <= TICK_BUDGET_CYCLES
end

local function judge_pictures()
    local bias = estimated / total - 1
    print(string.format("68000: %d pictures, mean %.0f cycles, worst %.0f; the model is out by " ..
        "%+.1f%% over all, and %.1f%% at most", count, total / count, worst, 100 * bias, 100 * worst_miss))
    return math.abs(bias) <= MOST_BIAS and worst_miss <= MOST_MISS
end

local function finish(is_same)
    local judge = ({ticks = judge_ticks, drawing = judge_pictures, stunts = report_ticks})[os.getenv("CARTRIDGE")]
    local passes = count > 0 and judge()
    print(CPU .. ": the last state " .. (is_same and "equals" or "DIFFERS FROM") .. " the host's")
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
Tap = machine.devices[DEVICE].spaces["program"]:install_write_tap(SIGNAL, ESTIMATE_LOW + 1, "signal",
    function(address, word)
        if address == SIGNAL then
            on_signal(IS_32X and word >> 16 or word)
        elseif address == ESTIMATE_HIGH then
            estimate_high = word
        elseif address == ESTIMATE_LOW then
            local estimate = estimate_high * 65536 + word
            estimated = estimated + estimate
            worst_miss = math.max(worst_miss, math.abs(estimate / last - 1))
        end
    end)
