/* Debian's libBulletML under a fair host, on the field of `foewit bullets`, and Debian's files. */
#ifndef BENCH_BULLETML_PEER_H
#define BENCH_BULLETML_PEER_H

#include "foewit/bullets.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What every $rand gives, when a run asks for a fixed one. */
#define PEER_FIXED_RAND 0.375

typedef struct peer_setup {
    const char *path;
    double rank;
    fw_vec2 emitter, target;
    fw_rect bounds;
    bool loops, fixes_rand;
} peer_setup;

typedef struct peer_bullet {
    fw_vec2 position, velocity;
} peer_bullet;

typedef struct peer_run peer_run;

/* Parses the file, which ends the program if it fails. */
peer_run *peer_create(const peer_setup *setup);
void peer_destroy(peer_run *run);
void peer_step(peer_run *run);

int32_t peer_count(const peer_run *run);
int32_t peer_scripted_count(const peer_run *run); /* those that were fired with a script */
int64_t peer_fired(const peer_run *run);
peer_bullet peer_get(const peer_run *run, int32_t index);

/* The path of one of the files of rrootage-data, noiz2sa-data and parsec47-data whose path holds
 * `part`, in sorted order, or NULL past the last. */
const char *debian_bulletml_file(const char *part, int32_t index);

#ifdef __cplusplus
}
#endif

#endif
