#pragma once

#include "halflight/app/storage/files.hpp"

#include <optional>

namespace halflight {

struct SystemAccount {
    unsigned user = 0;
    unsigned group = 0;
};

/// The account that the guide sets up.
inline constexpr const char* kHostAccount = "play";

/// The account that a host's state belongs to. Nothing unless this is root, and that is another.
std::optional<SystemAccount> owner_to_act_as(const Path& state);
/// Becomes that account for good, so that whatever this then writes in the state is that account's too.
void become_owner_of(const Path& state);
/// Likewise, for this account. It needs root.
void become_account(SystemAccount account);

/// While this lasts, root can reach only what the account can. Given none, it changes nothing.
class ActingAs {
public:
    explicit ActingAs(const std::optional<SystemAccount>& account);
    ActingAs(const ActingAs&) = delete;
    ActingAs& operator=(const ActingAs&) = delete;
    ~ActingAs();

private:
    bool acts_;
};

/// Whether the account could plant a link in this folder, or on the way to it. The path is absolute. Missing folders
/// are made as it goes, so that the account cannot make them afterwards.
bool can_redirect(SystemAccount account, const Path& folder);

} // namespace halflight
