#include "scene.h"

int main(int argc, char **argv) {
    measure_bodies();
    measure_levels(argc > 1 ? argv[1] : ".");
    return 0;
}
