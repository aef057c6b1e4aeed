/* Prints the hash of every scene, to be compared with expected.txt. */
#include "golden.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
#define X(name) printf("%s %016" PRIx64 "\n", #name, golden_##name());
    GOLDEN_LIST
    return 0;
}
