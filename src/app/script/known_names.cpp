#include "halflight/app/script/known_names.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

std::pair<std::u32string, std::string> name_entry(const std::string& name) {
    return {glyphs(lower_case(name)), lower_case(name)};
}

} // namespace

KnownNames::KnownNames(const Game& game) {
    levels_.insert(name_entry(game.world.level().name));
    add(game.library->home);
    add_campaigns(game);
}

void KnownNames::add_campaigns(const Game& game) {
    for (const CampaignRef& campaign : game.library->shelf) add(campaign);
    for (const CampaignRef& campaign : game.library->others) add(campaign);
}

void KnownNames::add(const CampaignRef& campaign) {
    campaigns_.insert(name_entry(campaign->name));
    if (campaign->is_endless() && std::ranges::count(endless_, campaign) == 0) endless_.push_back(campaign);
    for (int i = 0; i < count(campaign->levels); ++i) levels_.insert(name_entry(campaign->level_name(i)));
}

bool KnownNames::is_endless_level(const std::string& name) const {
    const std::int64_t depth = parse_integer(split(name, ' ').back()).value_or(0);
    return std::ranges::any_of(endless_, [&](const CampaignRef& campaign) {
        return depth >= 1 && depth <= campaign->size() &&
               name_entry(campaign->level_name(static_cast<int>(depth - 1))) == name_entry(name);
    });
}

std::optional<std::string> KnownNames::fault_in(const ExpectField& test) const {
    const FieldRange::Kind kind = test.subject.range.kind;
    const bool is_level = kind == FieldRange::Kind::level_name;
    if (!is_level && kind != FieldRange::Kind::campaign_name) return std::nullopt;
    const auto& name = std::get<std::string>(test.value);
    const Names& names = is_level ? levels_ : campaigns_;
    if (names.contains(name_entry(name).first) || (is_level && is_endless_level(name))) return std::nullopt;

    std::vector<std::string_view> words;
    for (const auto& known : names) words.emplace_back(known.second);
    // The likeliest slip is the word that --level takes, such as maze for THE MAZE.
    const auto longer =
        std::ranges::find_if(words, [&](std::string_view word) { return word.ends_with(" " + lower_case(name)); });
    const auto likely = longer != words.end() ? std::optional(*longer) : likely_word(name, words);
    return fmt::format("no {} in this game is named {}{}", test.subject.name, in_quotes(name),
                       likely ? fmt::format("; did you mean {}?", in_quotes(*likely)) : "");
}

} // namespace halflight
