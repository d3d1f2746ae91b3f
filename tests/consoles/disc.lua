-- As remote.lua, and also does the drive's work for disc_bios.s, from the file disc.iso.
dofile(debug.getinfo(1, "S").source:match("^@(.*/)") .. "remote.lua")
local FUNCTION, CARRY, SECTOR_BYTES = 0x5F00, 0x5F02, 2048
local ROMREADN, CDCSTOP, CDCSTAT, CDCREAD, CDCTRN, CDCACK = 0x20, 0x89, 0x8A, 0x8B, 0x8C, 0x8D
local disc = assert(io.open("disc.iso", "rb")):read("a")
local sub = manager.machine.devices[":segacd:segacd_68k"]
local memory = sub.spaces["program"]
local sector, sectors_left, due, is_ready = 0, 0, nil, false

-- Returns whether it succeeded. Each step of a read must come in its turn, and fails once first.
local function call(name, address)
    if name == CDCSTOP then
        due = nil
    elseif name == ROMREADN then
        sector, sectors_left, due = memory:read_u32(address), memory:read_u32(address + 4), CDCSTAT
    elseif name ~= due or sectors_left == 0 then
        return false
    elseif name == CDCACK then
        sector, sectors_left, due = sector + 1, sectors_left - 1, CDCSTAT
    elseif is_ready then
        for at = 0, name == CDCTRN and SECTOR_BYTES - 2 or -1, 2 do
            memory:write_u16(address + at, (string.unpack(">I2", disc, sector * SECTOR_BYTES + at + 1)))
        end
        due, is_ready = ({[CDCSTAT] = CDCREAD, [CDCREAD] = CDCTRN, [CDCTRN] = CDCACK})[name], false
    else
        is_ready = true
        return false
    end
    return true
end

-- Global, because a tap that is collected stops working.
BiosTap = memory:install_write_tap(FUNCTION, FUNCTION + 1, "bios", function(_, name)
    if sub.state["PC"].value >> 8 == FUNCTION >> 8 and memory:read_u32(0) == 0x5E80 then
        memory:write_u16(CARRY, call(name, sub.state["A0"].value) and 0 or 1)
    end
end)
