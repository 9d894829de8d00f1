#pragma once

#include "halflight/app/flags/request.hpp"
#include "halflight/app/storage/catalog.hpp"
#include "halflight/game/game.hpp"
#include "halflight/host/database.hpp"

#include <functional>

namespace halflight {

/// The board that the request's first operand names, as `--level` would take it; empty if it has none. `daily` and
/// `tonight` are today's. Throws a UserError if there is no such level. Most names need no catalog, and a host's is
/// read from disk, so `catalog` is called only on need.
std::string board_named(const Request& request, const HostDatabase::Versions& known,
                        const std::function<Catalog()>& catalog);
/// A line for each entry, and for each earlier edition that has entries of its own; or a JSON array of the entries.
/// With a `level`, only its board. `current` has the versions of this edition.
std::string score_text(HostDatabase& database, int edition, const HostDatabase::Versions& current,
                       const std::string& level, bool as_json);

} // namespace halflight
