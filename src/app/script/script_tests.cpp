#include "halflight/app/script/script_tests.hpp"

#include "halflight/app/script/expectations.hpp"
#include "halflight/app/script/script_source.hpp"
#include "halflight/app/storage/script_profile.hpp"
#include "halflight/formats/media/picture.hpp"
#include "halflight/render/art/font.hpp"
#include "halflight/render/draw.hpp"
#include "halflight/term/layout/compose.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr std::size_t kMaxPictureBytes = 16 << 20;

Path difference_path(Path picture) {
    return picture.replace_extension(".diff.png");
}

std::unique_ptr<Frame> drawn_frame(const Game& game) {
    auto frame = std::make_unique<Frame>();
    draw(game, *frame);
    return frame;
}

void store_picture(const Path& path, const Pixels& pixels) {
    std::error_code error;
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
    if (error) throw UserError(fmt::format("cannot make {}: {}", path.parent_path().string(), error.message()));
    write_file(path, encode_png(pixels, 1));
}

/// Left in place, it would look like a failure.
void remove_difference(const Path& picture) {
    const Path path = difference_path(picture);
    std::error_code error;
    if (std::filesystem::is_regular_file(path, error) && !std::filesystem::remove(path, error) && error) {
        throw UserError(fmt::format("cannot remove {}: {}", path.string(), error.message()));
    }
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
    if (const auto* test = std::get_if<ExpectFrame>(&step)) {
        pictures_.insert(test->path);
        if (!shots_.contains(test->path)) stored_pictures_.insert(test->path);
    }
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
    if (const auto* shot = std::get_if<PictureShot>(&step)) {
        write_file(named_from(folder_, shot->path), encode_png(flatten_with_text(*drawn_frame(game)), shot->scale));
    }
    if (const auto* shot = std::get_if<TerminalShot>(&step)) {
        const Cells cells = compose(*drawn_frame(game), {}, {shot->columns, shot->rows}, options_.capabilities);
        write_file(named_from(folder_, shot->path), ansi_text(cells, options_.capabilities.colors));
    }
    return {};
}

std::string ScriptTests::compare(const ExpectFrame& test, const Game& game) {
    const Path path = named_from(folder_, test.path);
    no_pipe(path);
    const Pixels actual = flatten_with_text(*drawn_frame(game));
    if (options_.updates_pictures && stored_pictures_.contains(test.path)) store_picture(path, actual);
    std::error_code error;
    if (!std::filesystem::exists(path, error)) {
        return fmt::format("there is no picture {}; --update stores one", path.string());
    }
    const PictureDifference difference = compare_pictures(decode_png(read_file(path, kMaxPictureBytes)), actual);
    if (difference.pixels == 0) {
        if (!differing_.contains(test.path)) remove_difference(path);
        return {};
    }
    differing_.insert(test.path);
    constexpr int kDifferenceScale = 4;
    write_file(no_pipe(difference_path(path)), encode_png(difference.picture, kDifferenceScale));
    return fmt::format("expected the frame in {}, but {} pixels differ, the first at {},{} (tick {}); see {}",
                       path.string(), difference.pixels, difference.first.x, difference.first.y, game.tick,
                       difference_path(path).string());
}

} // namespace halflight
