#include <foewit/foewit.h>

#include <array>
#include <memory>
#include <string_view>

int main() {
    fw_grid_desc grid_desc{};
    grid_desc.width = grid_desc.height = 8;
    fw_grid *made = nullptr;
    fw_grid_create(&grid_desc, &made);
    const std::unique_ptr<fw_grid, decltype(&fw_grid_destroy)> grid(made, fw_grid_destroy);

    std::array<fw_cell, 8> neighbors{};
    const bool works = fw_grid_neighbors(grid.get(), {0, 0}, neighbors.data()) == 3;
    return works && std::string_view(fw_version()) == FW_VERSION ? 0 : 1;
}
