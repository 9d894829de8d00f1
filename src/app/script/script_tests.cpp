#include "halflight/app/script/script_tests.hpp"

#include "halflight/app/script/expectations.hpp"
#include "halflight/app/script/script_source.hpp"
#include "halflight/app/storage/script_profile.hpp"
#include "halflight/base/png.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/media/picture.hpp"
#include "halflight/render/art/font.hpp"
#include "halflight/render/draw.hpp"
#include "halflight/term/layout/compose.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr std::size_t kMaxPictureBytes = 64 << 20; // The largest text shot has 40 bytes for each of a million cells.

Path difference_path(Path stored) {
    const bool is_text =
        lower_case(stored.extension().string()) == ".ans" || lower_case(stored.extension().string()) == ".txt";
    return stored.replace_extension(is_text ? ".diff.ans" : ".diff.png");
}

std::string missing(const Path& path) {
    return fmt::format("there is no picture {}; --update stores one", path.string());
}

std::unique_ptr<Frame> drawn_frame(const Game& game, bool has_color = true) {
    auto frame = std::make_unique<Frame>();
    draw(game, *frame, kScreenSize, has_color);
    return frame;
}

const ExpectField* field_test_in(const Step& step) {
    const auto* hold = std::get_if<HoldUntil>(&step);
    return hold != nullptr ? std::get_if<ExpectField>(&hold->test) : std::get_if<ExpectField>(&step);
}

} // namespace

ScriptTests::ScriptTests(ScriptReader& reader, const Game& game, KnownNames& names, Path folder, TestOptions options)
    : folder_(std::move(folder)), options_(options) {
    while (const auto step = reader.next()) {
        if (const auto* change = std::get_if<ProfileChange>(&*step)) {
            Game later = game;
            later.curtain = {};
            replace_profile(later, change->profile, folder_);
            names.add_campaigns(later);
        }
        if (const auto* change = std::get_if<DateChange>(&*step)) {
            Game later = game;
            change_date(later, change->date);
            names.add_campaigns(later);
        }
        if (const ExpectField* test = field_test_in(*step)) {
            if (const auto fault = names.fault_in(*test)) throw UserError(reader.located(*fault));
        }
        note_files(*step);
        constexpr std::size_t kMostFiles = 20'000;
        if (shots_.size() + pictures_.size() > kMostFiles) {
            throw UserError(reader.located(fmt::format("more than the limit of {} files", kMostFiles)));
        }
    }
}

void ScriptTests::note_files(const Step& step) {
    if (const auto* shot = std::get_if<PictureShot>(&step)) shots_.insert(shot->path);
    if (const auto* shot = std::get_if<TerminalShot>(&step)) shots_.insert(shot->path);
    const auto note_test = [&](const std::string& path) {
        pictures_.insert(path);
        if (!shots_.contains(path)) stored_pictures_.insert(path);
    };
    if (const auto* test = std::get_if<ExpectFrame>(&step)) note_test(test->path);
    if (const auto* test = std::get_if<ExpectShot>(&step)) note_test(test->path);
}

void ScriptTests::list_inputs(FileGuard& guard) const {
    if (options_.updates_pictures) return;
    for (const std::string& picture : stored_pictures_) guard.add_input(named_from(folder_, picture));
}

void ScriptTests::check_outputs(FileGuard& guard) const {
    for (const std::string& shot : shots_) guard.check_output(named_from(folder_, shot), "a shot");
    for (const std::string& picture : pictures_) {
        const Path path = named_from(folder_, picture);
        guard.check_output(difference_path(path), "a difference image");
        if (options_.updates_pictures && stored_pictures_.contains(picture)) guard.check_output(path, "--update");
    }
}

std::string ScriptTests::operator()(const Step& step, const Game& game) {
    if (const auto* test = std::get_if<ExpectField>(&step)) return passes(*test, game) ? "" : failure_of(*test, game);
    if (const auto* test = std::get_if<ExpectText>(&step)) return passes(*test, game) ? "" : failure_of(*test, game);
    if (const auto* test = std::get_if<ExpectFrame>(&step)) return compare(*test, game);
    if (const auto* test = std::get_if<ExpectShot>(&step)) return compare(*test, game);
    if (const auto* shot = std::get_if<PictureShot>(&step)) {
        write_file(named_from(folder_, shot->path), encode_png(flatten_with_text(*drawn_frame(game)), shot->scale));
    }
    if (const auto* shot = std::get_if<TerminalShot>(&step)) {
        write_file(named_from(folder_, shot->path), text_shot(*shot, game));
    }
    return {};
}

std::string ScriptTests::text_shot(const TerminalShot& shot, const Game& game) const {
    const Cells cells = compose(*drawn_frame(game, options_.capabilities.colors != ColorDepth::mono), {},
                                {shot.columns, shot.rows}, options_.capabilities);
    return ansi_text(cells, options_.capabilities.colors);
}

std::optional<std::string> ScriptTests::stored(const std::string& name,
                                               const std::function<std::string()>& actual) const {
    const Path path = named_from(folder_, name);
    no_pipe(path);
    std::error_code error;
    if (options_.updates_pictures && stored_pictures_.contains(name)) {
        if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
        if (error) throw UserError(fmt::format("cannot make {}: {}", path.parent_path().string(), error.message()));
        write_file(path, actual());
    }
    return std::filesystem::exists(path, error) ? std::optional(read_file(path, kMaxPictureBytes)) : std::nullopt;
}

void ScriptTests::note_difference(const std::string& name, const std::optional<std::string>& difference) {
    const Path path = difference_path(named_from(folder_, name));
    if (difference) {
        differing_.insert(name);
        return write_file(no_pipe(path), *difference);
    }
    // Left in place, it would look like a failure.
    std::error_code error;
    if (differing_.contains(name) || !std::filesystem::is_regular_file(path, error)) return;
    if (!std::filesystem::remove(path, error) && error) {
        throw UserError(fmt::format("cannot remove {}: {}", path.string(), error.message()));
    }
}

std::string ScriptTests::compare(const ExpectFrame& test, const Game& game) {
    constexpr int kDifferenceScale = 4;
    const Path path = named_from(folder_, test.path);
    const Pixels actual = flatten_with_text(*drawn_frame(game));
    const auto expected = stored(test.path, [&] { return encode_png(actual, 1); });
    if (!expected) return missing(path);
    const PictureDifference difference = compare_pictures(decode_png(*expected), actual);
    note_difference(test.path, difference.pixels == 0
                                   ? std::nullopt
                                   : std::optional(encode_png(difference.picture, kDifferenceScale)));
    if (difference.pixels == 0) return {};
    return fmt::format("expected the frame in {}, but {} pixels differ, the first at {},{} (tick {}); see {}",
                       path.string(), difference.pixels, difference.first.x, difference.first.y, game.tick,
                       difference_path(path).string());
}

std::string ScriptTests::compare(const ExpectShot& test, const Game& game) {
    const Path path = named_from(folder_, test.path);
    const std::string actual = text_shot(test, game);
    std::optional<std::string> expected = stored(test.path, [&] { return std::string(actual); });
    if (!expected) return missing(path);
    std::erase(*expected, '\r'); // As git on Windows leaves it.
    const auto wanted = split(trim(without_byte_order_mark(*expected)), '\n');
    const auto shown = split(trim(actual), '\n');
    note_difference(test.path, wanted == shown ? std::nullopt : std::optional(actual));
    if (wanted == shown) return {};
    return fmt::format("expected the shot in {}, but row {} differs (tick {}); see {}", path.string(),
                       std::ranges::mismatch(wanted, shown).in1 - wanted.begin() + 1, game.tick,
                       difference_path(path).string());
}

} // namespace halflight
