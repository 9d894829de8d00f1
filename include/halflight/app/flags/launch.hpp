#pragma once

#include "halflight/app/storage/catalog.hpp"
#include "halflight/formats/script/script.hpp"

namespace halflight {

/// Settings that have been checked against the levels. Playing, `run`, `replay`, `solve` and `host` all start here.
class Launch {
public:
    /// Throws a UserError for settings that do not fit, and warns of one that `--fog` leaves without effect.
    Launch(Catalog& catalog, const Assignments& settings);

    const CampaignSource& source() const { return source_; }
    Game start(GameOptions options = {}, int script_format = kScriptFormat) const;

private:
    Catalog& catalog_;
    Setup setup_;
    CampaignSource source_;
    Choice choice_;
};

/// Live play differs each time. This fixes how, as settings, so that a recording can repeat it.
Assignments with_live_defaults(Assignments settings);
/// Far from any other game's, and from a script's.
std::uint64_t random_playthrough_id();

/// A script's settings, its paths taken from `folder`, and then the flags, which win.
Assignments merge_settings(const Catalog& catalog, Assignments script, const Path& folder, const Assignments& flags);

} // namespace halflight
