#include "platform/body_move.h"

#include "foewit/hash.h"

/* Below this speed a coasting character is at rest. */
#define CHARACTER_REST_SPEED 0.05f
#define CHARACTER_MAX_SPEED 4096.0f

fw_gait fw_gait_classic(void) {
    return (fw_gait){.gravity = 0.6f,
                     .fall_speed = 12,
                     .acceleration = 0.5f,
                     .ground_friction = 0.85f,
                     .air_resistance = 0.98f,
                     .run_speed = 5,
                     .sprint_speed = 8,
                     .jump_speed = 12,
                     .jump_cut = 0.5f,
                     .corner_nudge = 6,
                     .coyote_ticks = 5,
                     .buffer_ticks = 6};
}

fw_gait fw_gait_default(void) {
    fw_gait gait = fw_gait_classic();
    gait.jump_speed = 12.6f;
    return gait;
}

static bool gait_is_speed(float value) {
    return value >= 0 && value <= CHARACTER_MAX_SPEED;
}

static bool gait_is_share(float value) {
    return value >= 0 && value <= 1;
}

bool fwi_gait_is_valid(const fw_gait *gait) {
    return gait && gait_is_speed(gait->gravity) && gait_is_speed(gait->fall_speed) &&
           gait_is_speed(gait->acceleration) && gait_is_share(gait->ground_friction) &&
           gait_is_share(gait->air_resistance) && gait_is_speed(gait->run_speed) &&
           gait_is_speed(gait->sprint_speed) && gait_is_speed(gait->jump_speed) &&
           gait_is_share(gait->jump_cut) && gait_is_speed(gait->corner_nudge);
}

FWI_INLINE float character_run(const fw_gait *gait, float speed, bool grounded, uint8_t input) {
    float kept = grounded ? gait->ground_friction : gait->air_resistance;
    if (!(input & FW_INPUT_LEFT) == !(input & FW_INPUT_RIGHT)) {
        return fabsf(speed * kept) < CHARACTER_REST_SPEED ? 0 : speed * kept;
    }
    float sign = input & FW_INPUT_RIGHT ? 1.0f : -1.0f;
    float top = input & FW_INPUT_SPRINT ? gait->sprint_speed : gait->run_speed;
    float forward = speed * sign;
    if (forward < 0) { /* a skid passes through rest, which lets a character stop on a spot */
        return sign * fwi_minf(forward * kept + gait->acceleration, 0);
    }
    return sign * (forward > top ? fwi_maxf(forward * kept, top)
                                 : fwi_minf(forward + gait->acceleration, top));
}

FWI_INLINE void character_jump(const fw_gait *gait, fw_character *character, bool grounded,
                               bool held) {
    float *speed = &character->body.velocity.y;
    bool pressed = held && !character->jump_held;
    character->jump_held = held;
    /* Coyote time outlasts the launch from a spring, which a jump would only slow. */
    character->jumped = (pressed || character->buffer > 0) &&
                        (grounded || (character->coyote > 0 && *speed >= -gait->jump_speed));
    if (character->jumped) {
        *speed = -gait->jump_speed;
        character->coyote = character->buffer = 0;
        character->rising = true;
        return;
    }
    character->buffer = pressed ? gait->buffer_ticks : character->buffer - (character->buffer > 0);
    character->coyote = grounded ? gait->coyote_ticks : character->coyote - (character->coyote > 0);
    if (character->rising && !held && *speed < 0) {
        *speed *= gait->jump_cut;
    }
    *speed = fwi_minf(*speed + gait->gravity, gait->fall_speed);
    character->rising = character->rising && held && *speed < 0;
}

/* Slips a head that has just clipped a corner around it, but never against the way it is going. */
static bool character_round_corner(const fwi_scene *scene, const fw_gait *gait, fw_body *body) {
    fw_box raised = body->box;
    raised.y--;
    if (fwi_scene_has_room(scene, raised)) {
        return false; /* a one-way ceiling has no corner */
    }
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        if (body->velocity.x * (float)sign < 0) {
            continue;
        }
        int32_t nudge = fwi_subpixels(gait->corner_nudge);
        raised.x = body->box.x + sign * nudge;
        if (fwi_scene_has_room(scene, raised)) {
            nudge -= fwi_sweep_across(scene, raised, -sign * nudge).distance;
            if (!fwi_sweep_across(scene, body->box, sign * nudge).stopped) {
                body->box.x += sign * nudge;
                return true;
            }
        }
    }
    return false;
}

void fwi_character_step(const fwi_scene *scene, const fw_gait *gait, fw_character *character,
                        uint8_t input) {
    fw_body *body = &character->body;
    bool grounded = (body->contacts & FW_CONTACT_BELOW) && body->velocity.y >= 0;
    body->velocity.x = character_run(gait, body->velocity.x, grounded, input);
    character_jump(gait, character, grounded, input & FW_INPUT_JUMP);
    body->drops = input & FW_INPUT_DROP;
    float rise = body->velocity.y;
    int32_t top = body->box.y;
    if (!fwi_body_move_by_corners(scene, body)) {
        fwi_body_move_by_sweeps(scene, body);
    }
    if (FWI_UNLIKELY(body->contacts & FW_CONTACT_ABOVE) && rise < 0 &&
        !(body->contacts & FW_CONTACT_CRUSHED) && character_round_corner(scene, gait, body)) {
        int32_t left = fwi_max(body->box.y - top - fwi_subpixels(rise), 0);
        body->box.y -= fwi_sweep_up(scene, body->box, left).distance;
        body->velocity.y = rise;
        body->contacts &= (uint16_t)~FW_CONTACT_ABOVE;
    }
}

fw_status fw_character_step(const fw_level *level, const fw_gait *gait, fw_character *character,
                            uint8_t input) {
    return fw_character_step_many(level, gait, character, &input, 1);
}

fw_status fw_character_step_many(const fw_level *level, const fw_gait *gait,
                                 fw_character *characters, const uint8_t *inputs, int32_t count) {
    fwi_scene scene;
    if (!fwi_scene_open(&scene, level) || !fwi_gait_is_valid(gait) || count < 0 ||
        (count > 0 && (!characters || !inputs))) {
        return FW_BAD_ARGUMENT;
    }
    fw_status status = FW_OK;
    for (int32_t i = 0; i < count; i++) {
        if (fwi_body_is_valid(&characters[i].body)) {
            fwi_character_step(&scene, gait, &characters[i], inputs[i]);
        } else {
            status = FW_BAD_ARGUMENT;
        }
    }
    return status;
}

uint64_t fw_character_hash(uint64_t hash, const fw_character *character) {
    if (!character) {
        return hash;
    }
    const fw_body *body = &character->body;
    uint8_t small[] = {(uint8_t)body->contacts, body->drops,       character->coyote,
                       character->buffer,       character->rising, character->jump_held,
                       character->jumped};
    hash = fw_hash_u64(hash, (uint64_t)(uint32_t)body->box.x << 32 | (uint32_t)body->box.y);
    hash = fw_hash_u64(hash, (uint64_t)body->box.width << 32 | (uint32_t)body->box.height);
    hash = fw_hash_float(fw_hash_float(hash, body->velocity.x), body->velocity.y);
    return fw_hash_bytes(hash, small, sizeof small);
}
