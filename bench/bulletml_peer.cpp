/* The host is written for speed, as a careful game would be: bullets lie in one array, each keeps
 * its velocity, sine and cosine are taken only on a turn, and a finished script is dropped. */
#include "bulletml_peer.h"

/* The second of these does not include the first, which it needs. */
#include <bulletml/bulletmlparser.h>

#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>
#include <bulletml/bulletmlrunnerimpl.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace {

constexpr double radians_a_degree = M_PI / 180;

class script;

struct bullet {
    peer_bullet state;
    std::unique_ptr<script> runner;
    bool had_script;
};

} // namespace

struct peer_run {
    peer_setup setup;
    std::unique_ptr<BulletMLParserTinyXML> parser;
    bullet emitter;
    std::vector<bullet> bullets, newborn;
    fw_random random;
    int turn;
    int64_t fired;
};

namespace {

class script final : public BulletMLRunner {
  public:
    template <typename source>
    script(source *from, peer_run *world, double direction, double speed)
        : BulletMLRunner(from), world(world), speed(speed) {
        turn_to(direction);
    }

    /* False when the bullet has vanished. */
    bool drive(peer_bullet &state) {
        position = state.position;
        run();
        state.velocity = velocity();
        return !vanished;
    }

    /* isEnd() is true as soon as any one top action has ended. */
    bool has_ended() const;

    fw_vec2 velocity() const {
        return {float(across * speed + drift_x), float(down * speed + drift_y)};
    }

    double getBulletDirection() override {
        return direction;
    }
    double getBulletSpeed() override {
        return speed;
    }
    double getBulletSpeedX() override {
        return drift_x;
    }
    double getBulletSpeedY() override {
        return drift_y;
    }
    double getDefaultSpeed() override {
        return 1;
    }
    double getRank() override {
        return world->setup.rank;
    }
    int getTurn() override {
        return world->turn;
    }
    void doVanish() override {
        vanished = true;
    }
    void doChangeDirection(double to) override {
        turn_to(to);
    }
    void doChangeSpeed(double to) override {
        speed = to;
    }
    void doAccelX(double to) override {
        drift_x = to;
    }
    void doAccelY(double to) override {
        drift_y = to;
    }

    double getRand() override {
        return world->setup.fixes_rand ? PEER_FIXED_RAND : fw_random_float(&world->random);
    }

    double getAimDirection() override {
        fw_vec2 target = world->setup.target;
        double across = target.x - position.x;
        return std::atan2(across, -double(target.y - position.y)) / radians_a_degree;
    }

    void createSimpleBullet(double heading, double pace) override {
        double angle = heading * radians_a_degree;
        fw_vec2 moving = {float(std::sin(angle) * pace), float(-std::cos(angle) * pace)};
        world->newborn.push_back({{position, moving}, nullptr, false});
    }

    void createBullet(BulletMLState *state, double heading, double pace) override {
        auto runner = std::make_unique<script>(state, world, heading, pace);
        fw_vec2 moving = runner->velocity();
        world->newborn.push_back({{position, moving}, std::move(runner), true});
    }

  private:
    void turn_to(double to) {
        direction = to;
        across = std::sin(to * radians_a_degree);
        down = -std::cos(to * radians_a_degree);
    }

    peer_run *world;
    fw_vec2 position{};
    double direction = 0, speed, across = 0, down = 0, drift_x = 0, drift_y = 0;
    bool vanished = false;
};

bool script::has_ended() const {
    return std::all_of(impl_.begin(), impl_.end(), [](auto *top) { return top->isEnd(); });
}

void start_emitter(peer_run *run) {
    run->emitter.state = {run->setup.emitter, {0, 0}};
    run->emitter.runner = std::make_unique<script>(run->parser.get(), run, 180, 0);
}

/* False when the bullet has vanished. */
inline bool advance(bullet &moved) {
    if (moved.runner) {
        if (!moved.runner->drive(moved.state)) {
            return false;
        }
        if (moved.runner->has_ended()) {
            moved.runner.reset();
        }
    }
    moved.state.position.x += moved.state.velocity.x;
    moved.state.position.y += moved.state.velocity.y;
    return true;
}

} // namespace

peer_run *peer_create(const peer_setup *setup) {
    auto *run = new peer_run{*setup, std::make_unique<BulletMLParserTinyXML>(setup->path)};
    run->parser->build();
    run->random = fw_random_seed(1);
    start_emitter(run);
    return run;
}

void peer_destroy(peer_run *run) {
    delete run;
}

void peer_step(peer_run *run) {
    const fw_rect bounds = run->setup.bounds;
    const fw_vec2 most = {bounds.x + bounds.width, bounds.y + bounds.height};
    std::vector<bullet> &bullets = run->bullets;
    for (size_t i = 0; i < bullets.size();) {
        const fw_vec2 &at = bullets[i].state.position;
        if (advance(bullets[i]) && at.x >= bounds.x && at.x <= most.x && at.y >= bounds.y &&
            at.y <= most.y) {
            i++;
        } else {
            std::swap(bullets[i], bullets.back());
            bullets.pop_back();
        }
    }
    if (!advance(run->emitter)) {
        run->emitter.runner.reset();
    }
    if (!run->emitter.runner && run->setup.loops) {
        start_emitter(run);
    }
    run->fired += int64_t(run->newborn.size());
    std::move(run->newborn.begin(), run->newborn.end(), std::back_inserter(bullets));
    run->newborn.clear();
    run->turn++;
}

int32_t peer_count(const peer_run *run) {
    return int32_t(run->bullets.size());
}

int32_t peer_scripted_count(const peer_run *run) {
    return int32_t(std::count_if(run->bullets.begin(), run->bullets.end(),
                                 [](const bullet &one) { return one.had_script; }));
}

int64_t peer_fired(const peer_run *run) {
    return run->fired;
}

peer_bullet peer_get(const peer_run *run, int32_t index) {
    return run->bullets[size_t(index)].state;
}

const char *debian_bulletml_file(const char *part, int32_t index) {
    static std::vector<std::string> paths;
    if (paths.empty()) {
        for (std::string game : {"noiz2sa", "parsec47", "rrootage"}) {
            std::error_code absent;
            for (const auto &entry : std::filesystem::recursive_directory_iterator(
                     "/usr/share/games/" + game, absent)) {
                if (entry.path().extension() == ".xml") {
                    paths.push_back(entry.path());
                }
            }
        }
        std::sort(paths.begin(), paths.end());
    }
    for (const std::string &path : paths) {
        if (path.find(part) != std::string::npos && index-- == 0) {
            return path.c_str();
        }
    }
    return nullptr;
}
