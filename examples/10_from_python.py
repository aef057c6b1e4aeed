"""Foewit through ctypes: a thousand paths in one batch call, with no binding library.

usage: python3 10_from_python.py PATH/TO/libfoewit.so
"""

import ctypes
import sys
import time
from ctypes import POINTER, Structure, byref, c_bool, c_char_p, c_double, c_float, c_int32, c_void_p


# Each class mirrors a struct in grid.h or path.h. Fields left at zero take their defaults.
class Cell(Structure):
    _fields_ = [("x", c_int32), ("y", c_int32)]


class GridDesc(Structure):
    _fields_ = [("width", c_int32), ("height", c_int32), ("terrain", c_char_p),
                ("moves", c_int32), ("corners", c_int32), ("wrap_x", c_bool), ("wrap_y", c_bool),
                ("classes", c_void_p), ("class_count", c_int32), ("opaque", c_void_p),
                ("terrain_count", c_int32), ("allocator", c_void_p * 3)]


class SearchDesc(Structure):
    _fields_ = [("grid", c_void_p), ("allocator", c_void_p * 3)]


class Query(Structure):
    _fields_ = [("start", Cell), ("goal", Cell), ("movement", c_int32), ("goals", POINTER(Cell)),
                ("goal_count", c_int32), ("range", c_int32), ("min_range", c_int32),
                ("in_sight", c_bool), ("aligned", c_bool), ("accept", c_void_p), ("user", c_void_p),
                ("partial", c_bool), ("leave_blocked_start", c_bool), ("smooth", c_bool),
                ("turn_cost", c_float)]


class Path(Structure):
    _fields_ = [("cells", POINTER(Cell)), ("capacity", c_int32), ("count", c_int32),
                ("cost", c_double), ("nodes", c_int32), ("shortfall", c_int32)]


SIDE, COUNT, FOUR_MOVES = 256, 1000, 1
foewit = ctypes.CDLL(sys.argv[1])

# Open ground, and a wall down the middle with a gap in the last row.
terrain = bytes(x != SIDE // 2 or y == SIDE - 1 for y in range(SIDE) for x in range(SIDE))
grid, search = c_void_p(), c_void_p()
foewit.fw_grid_create(byref(GridDesc(SIDE, SIDE, terrain, FOUR_MOVES)), byref(grid))
foewit.fw_search_create(byref(SearchDesc(grid)), byref(search))

queries = (Query * COUNT)(*(Query(Cell(0, i % SIDE), Cell(SIDE - 1, 0)) for i in range(COUNT)))
paths = (Path * COUNT)(*(Path((Cell * 1024)(), 1024) for _ in range(COUNT)))
statuses = (c_int32 * COUNT)()
start = time.perf_counter()
status = foewit.fw_search_find_many(search, queries, COUNT, paths, statuses)
elapsed = time.perf_counter() - start
print(f"{COUNT} paths in {elapsed * 1000:.1f} ms; the first costs {paths[0].cost:.0f}")

foewit.fw_search_destroy(search)
foewit.fw_grid_destroy(grid)
sys.exit(status != 0 or paths[0].cost != 3 * (SIDE - 1))  # down, across and up again
