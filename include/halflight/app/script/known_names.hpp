#pragma once

#include "halflight/formats/script/script.hpp"

#include <map>

namespace halflight {

/// What the fields `level` and `campaign` can be in one game: the name of anything that it can reach.
class KnownNames {
public:
    explicit KnownNames(const Game& game);

    /// For a game that can reach more than it could at its start.
    void add_campaigns(const Game& game);
    /// What is wrong, if the test compares one of those fields with a name that it can never have.
    std::optional<std::string> fault_in(const ExpectField& test) const;

private:
    using Names = std::map<std::u32string, std::string>; ///< In lower case, by the form that `expect` compares.

    void add(const CampaignRef& campaign);
    bool is_endless_level(const std::string& name) const;

    Names levels_;
    Names campaigns_;
    std::vector<CampaignRef> endless_;
};

} // namespace halflight
