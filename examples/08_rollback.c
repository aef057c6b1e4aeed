/* Rollback: guess where the other player is, learn the truth late, and replay from a snapshot. */
#include <foewit/bullets.h>
#include <inttypes.h>
#include <stdio.h>

static fw_vec2 true_position(int frame) {
    return (fw_vec2){240 + (float)frame * 3, 560};
}

static void play_frame(fw_bullets *bullets, fw_vec2 player) {
    fw_volley fan = {.count = 5, .spread = 1, .aimed = true, .noise = 0.2f, .speed = 4};
    fw_bullets_fire(bullets, &fan, (fw_vec2){240, 100}, player);
    fw_bullets_step(bullets, player);
}

int main(void) {
    /* One machine always knows the truth. The other hears nothing after frame 20. */
    fw_bullets *here, *there;
    fw_stream *snapshot;
    fw_bullets_create(&(fw_bullets_desc){.seed = 7}, &here);
    fw_bullets_create(&(fw_bullets_desc){.seed = 7}, &there);
    fw_stream_create(NULL, &snapshot);
    for (int frame = 0; frame < 30; frame++) {
        if (frame == 20) {
            fw_bullets_snapshot(there, snapshot); /* other objects can follow in the same stream */
        }
        play_frame(here, true_position(frame));
        play_frame(there, true_position(frame < 20 ? frame : 19));
    }
    printf("truth   %016" PRIx64 "\n", fw_bullets_hash(here));
    printf("guess   %016" PRIx64 "\n", fw_bullets_hash(there));

    /* The late inputs arrive. */
    fw_bullets_restore(there, snapshot);
    for (int frame = 20; frame < 30; frame++) {
        play_frame(there, true_position(frame));
    }
    printf("replay  %016" PRIx64 "\n", fw_bullets_hash(there));

    bool agree = fw_bullets_hash(here) == fw_bullets_hash(there);
    fw_stream_destroy(snapshot);
    fw_bullets_destroy(here);
    fw_bullets_destroy(there);
    return !agree;
}
