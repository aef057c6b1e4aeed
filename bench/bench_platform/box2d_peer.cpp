#include "scene.h"

#include "bench.h"

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

/* A tile is a metre, and a tick a sixtieth of a second. */
constexpr float TICKS_A_SECOND = 60;
constexpr float TO_METRES_A_SECOND = TICKS_A_SECOND / SCENE_TILE;

void add_rows(b2World &world, const fw_level &level) {
    b2BodyDef definition;
    b2Body *ground = world.CreateBody(&definition);
    for (int32_t y = 0; y < level.height; y++) {
        const uint8_t *row = level.tiles + y * level.width;
        for (int32_t x = 0; x < level.width; x++) {
            int32_t first = x;
            while (x < level.width && row[x] == FW_TILE_SOLID) {
                x++;
            }
            if (x > first) {
                b2PolygonShape shape;
                shape.SetAsBox(float(x - first) / 2, 0.5f, {float(x + first) / 2, float(y) + 0.5f},
                               0);
                ground->CreateFixture(&shape, 0);
            }
        }
    }
}

b2Body *add_walker(b2World &world, fw_rect box) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.position = {(box.x + box.width / 2) / SCENE_TILE,
                           (box.y + box.height / 2) / SCENE_TILE};
    b2PolygonShape shape;
    shape.SetAsBox(box.width / 2 / SCENE_TILE, box.height / 2 / SCENE_TILE);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.filter.groupIndex = -1;
    b2Body *body = world.CreateBody(&definition);
    body->CreateFixture(&fixture);
    return body;
}

} // namespace

double box2d_seconds(const scene *scene, int32_t *inside) {
    constexpr int VELOCITY_ITERATIONS = 6; /* as in Box2D's own first example */
    constexpr int POSITION_ITERATIONS = 2;
    b2World world({0, SCENE_GRAVITY * TO_METRES_A_SECOND * TICKS_A_SECOND});
    add_rows(world, scene->level);
    std::vector<float> paces(scene->paces, scene->paces + scene->count);
    std::vector<b2Body *> bodies(paces.size());
    for (size_t i = 0; i < bodies.size(); i++) {
        bodies[i] = add_walker(world, fw_box_to_rect(scene->bodies[i].box));
    }
    double start = bench_seconds();
    for (int tick = 0; tick < SCENE_TICKS; tick++) {
        for (size_t i = 0; i < bodies.size(); i++) {
            b2Vec2 velocity = bodies[i]->GetLinearVelocity();
            paces[i] = tick > 0 && std::fabs(velocity.x) < 0.1f ? -paces[i] : paces[i];
            bodies[i]->SetLinearVelocity(
                {paces[i] * TO_METRES_A_SECOND,
                 std::min(velocity.y, SCENE_FALL_SPEED * TO_METRES_A_SECOND)});
        }
        world.Step(1 / TICKS_A_SECOND, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
    }
    double seconds = bench_seconds() - start;
    *inside = int32_t(std::count_if(bodies.begin(), bodies.end(), [](const b2Body *body) {
        return body->GetPosition().y < SCENE_ROWS;
    }));
    return seconds;
}
