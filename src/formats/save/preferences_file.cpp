#include "halflight/formats/save/preferences_file.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace halflight {

RememberedChoices::Terminal& RememberedChoices::terminal(std::string_view name) {
    auto found = std::ranges::find(terminals, name, &Terminal::name);
    if (found == terminals.end()) {
        terminals.resize(std::min(terminals.size(), kMostTerminals - 1));
        found = terminals.insert(terminals.end(), {std::string(name)});
    }
    std::rotate(terminals.begin(), found, found + 1);
    return terminals.front();
}

RememberedChoices read_preferences_file(std::string_view text) {
    using nlohmann::json;
    if (text.size() > kMaxPreferencesBytes) throw UserError(fmt::format("it is over {} bytes", kMaxPreferencesBytes));
    try {
        const json file = json::parse(text);
        if (file.at("format").get<double>() > kPreferencesFormat) {
            throw NewerPreferences("it is from a newer halflight");
        }
        RememberedChoices remembered{file.at("everywhere").get<Choices>()};
        for (const json& entry : file.at("terminals")) {
            remembered.terminals.push_back({entry.at("name").get<std::string>(), entry.at("choices").get<Choices>(),
                                            entry.value("advised", false)});
        }
        return remembered;
    } catch (const json::parse_error& error) {
        throw UserError(fmt::format("it is not JSON at byte {}", error.byte));
    } catch (const json::exception&) {
        throw UserError("a field is missing or of the wrong kind");
    }
}

std::string write_preferences_file(const RememberedChoices& remembered) {
    using nlohmann::json;
    json file{{"format", kPreferencesFormat}, {"everywhere", remembered.everywhere}, {"terminals", json::array()}};
    for (const RememberedChoices::Terminal& terminal : remembered.terminals) {
        file["terminals"].push_back(
            {{"name", terminal.name}, {"choices", terminal.choices}, {"advised", terminal.was_advised}});
    }
    return file.dump(2, ' ', false, json::error_handler_t::replace) + '\n';
}

} // namespace halflight
