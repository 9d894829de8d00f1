#include "halflight/sound/synth.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

#include <complex>
#include <cstring>
#include <set>

namespace halflight::testing {

namespace {

constexpr int kWavRate = 44100;
constexpr int kWavTick = kWavRate / kTicksPerSecond;

/// What `run --wav` writes for a script in the room.
std::vector<std::int16_t> heard(const std::string& level, const std::string& script) {
    const TempFolder folder;
    const std::string file = folder.write("level.toml", level);
    REQUIRE(run_game({"run", "-", "--level", file, "--level", file, "--wav", folder / "out.wav"}, script).status == 0);
    const std::string wav = contents(folder / "out.wav");
    REQUIRE(wav.starts_with("RIFF"));
    const std::size_t data = wav.find("data") + 8;
    std::vector<std::int16_t> samples((wav.size() - data) / 2);
    std::memcpy(samples.data(), wav.data() + data, wav.size() - data);
    return samples;
}

int peak_in_tick(const std::vector<std::int16_t>& samples, int tick) {
    return *std::max_element(samples.begin() + std::ptrdiff_t{tick} * kWavTick,
                             samples.begin() + std::ptrdiff_t{tick + 1} * kWavTick);
}

int upward_crossings(const std::vector<std::int16_t>& samples, int first, int end) {
    int crossings = 0;
    for (int i = first + 1; i < end; ++i) crossings += samples[i - 1] <= 0 && samples[i] > 0 ? 1 : 0;
    return crossings;
}

} // namespace

TEST_CASE("notes sound at their pitch and for their time", "[sound]") {
    const auto samples = heard(room_text("keys = [{ x = 7.5, y = 1.5 }]\n[music]\ntempo = 60\nvoices = [{ wave = "
                                         "\"sine\", notes = \"a4 - a5 .\" }]"),
                               "wait 180");
    REQUIRE(samples.size() == std::size_t{3} * kWavRate);
    CHECK(upward_crossings(samples, 0, kWavRate) == Approx(440).margin(2));
    CHECK(upward_crossings(samples, kWavRate, kWavRate * 3 / 2) == Approx(440).margin(2));
    CHECK(peak_in_tick(samples, 100) == 0);
    CHECK(upward_crossings(samples, 2 * kWavRate, 3 * kWavRate) == Approx(440).margin(2));
}

TEST_CASE("the music fades out and in with the curtain", "[sound]") {
    // The exit is reached in tick 111, and the curtain is shut in tick 127. A low note is the music's alone.
    const auto samples = heard(map_text("#########\n#S.....E#\n#########",
                                        "[music]\ntempo = 20\nvoices = [{ wave = \"sine\", notes = \"c2 - - -\" }]"),
                               "hold up 160");
    const auto music_in_tick = [&](int tick) {
        std::complex<double> sum;
        for (int i = tick * kWavTick; i < (tick + 1) * kWavTick; ++i) {
            sum += std::polar<double>(1, 6.2832 * 65.4 * i / kWavRate) * static_cast<double>(samples[i]);
        }
        return std::abs(sum);
    };
    const double full = music_in_tick(100);
    CHECK(music_in_tick(118) / full == Approx(0.5).margin(0.15));
    CHECK(music_in_tick(126) / full < 0.2);
    CHECK(music_in_tick(150) / full > 0.9);
}

TEST_CASE("keys, doors and strikes each make a short sound", "[sound]") {
    const std::string level = map_text("##################\n#S.r....D....c.KE#\n##################", "",
                                       "r = { is = \"key\", color = \"red\" }\nD = { is = \"door\", color = \"red\" "
                                       "}\nc = { is = \"prop\", health = 2 }");
    const auto samples = heard(level, "hold up 230\ntap z\nwait 30");
    for (const int tick : {32, 111, 231}) {
        CAPTURE(tick);
        CHECK(peak_in_tick(samples, tick - 5) == 0);
        CHECK(peak_in_tick(samples, tick) > 2000);
        CHECK(peak_in_tick(samples, tick + 25) == 0);
    }
}

TEST_CASE("every built-in level has music of its own", "[sound]") {
    const Catalog catalog;
    std::set<double> samples;
    int levels = 0;
    for (const CampaignRef& campaign : catalog.campaigns()) {
        for (const CampaignLevel& entry : campaign->levels) {
            samples.insert(music_at(entry.level->music, 0.1));
            ++levels;
        }
    }
    CHECK(count(samples) == levels);
    CHECK_FALSE(samples.contains(0));
}

} // namespace halflight::testing
