-- Foewit through LuaJIT's FFI, which takes the declarations straight from the header.
-- usage: luajit 11_from_luajit.lua PATH/TO/libfoewit.so PATH/TO/foewit.h
local ffi = require("ffi")
local foewit = ffi.load(arg[1])

-- The FFI has no preprocessor, so do its work here.
local header = assert(io.open(arg[2])):read("*a")
ffi.cdef((header
  :gsub("/%*.-%*/", "")
  :gsub("#ifdef __cplusplus.-#endif", "")
  :gsub("#define (FW_[%w_]+) ([%d()< ]+)%f[\n]", "static const int %1 = %2;")
  :gsub("\n#[^\n]*", "")
  :gsub("FW_PRINTF%b()", "")
  :gsub("FW_API", "")))

local terrain = ffi.new("uint8_t[15]", { 1, 1, 0, 1, 1, 1, 9, 0, 1, 1, 1, 1, 1, 1, 1 })
local grid, search = ffi.new("fw_grid *[1]"), ffi.new("fw_search *[1]")
foewit.fw_grid_create(ffi.new("fw_grid_desc", { width = 5, height = 3, terrain = terrain }), grid)
foewit.fw_search_create(ffi.new("fw_search_desc", { grid = grid[0] }), search)

local cells = ffi.new("fw_cell[16]")
local path = ffi.new("fw_path", { cells = cells, capacity = 16 })
local query = ffi.new("fw_query", { start = { 0, 0 }, goal = { 4, 0 } })
local status = foewit.fw_search_find(search[0], query, path)
print(("%s, cost %.2f"):format(ffi.string(foewit.fw_status_name(status)), path.cost))
for i = 0, path.count - 1 do
  print(cells[i].x .. "," .. cells[i].y)
end

foewit.fw_search_destroy(search[0])
foewit.fw_grid_destroy(grid[0])
assert(status == foewit.FW_OK and math.abs(path.cost - (4 + 2 * math.sqrt(2))) < 1e-6)
