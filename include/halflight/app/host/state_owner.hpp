#pragma once

#include "halflight/app/storage/files.hpp"

namespace halflight {

/// If this is root, becomes for good the account that a host's state belongs to, so that whatever it then writes there
/// is that account's too.
void become_owner_of(const Path& state);
/// Likewise, for this account.
void become_account(unsigned user, unsigned group);

} // namespace halflight
