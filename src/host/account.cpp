#include "halflight/host/account.hpp"

#include "halflight/host/bans.hpp"
#include "halflight/host/log.hpp"
#include "halflight/host/names.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <ctime>

namespace halflight {

Account::Account(const Visit& visit, const Request& client, DatabaseWorker& worker)
    : has_key_(!visit.visitor.is_guest()) {
    const Visitor& visitor = visit.visitor;
    if (!has_key_) return;
    const Player player{visitor.id, anonymous_name(visitor.id), player_folder(visit.state(), visitor.id), visitor.key};
    if (access(visit.state().c_str(), W_OK) != 0) {
        log_problem(file_error("write", visit.state()).what());
        return;
    }
    player_ = player;
    note_seen(player.folder, std::time(nullptr));
    const auto wanted = client.has("name") ? std::optional(client.text("name")) : std::nullopt;
    worker.write([this, player, wanted, state = visit.state(),
                  most_saves = visit.host.integer("max-saves")](HostDatabase& database) {
        const std::string name = database.sign_in(player, wanted, most_saves, std::time(nullptr));
        log_event(fmt::format("signed in: {} as {}", player.key, name));
        return [this, name, wanted, is_fixed = is_name_fixed(state, player.id)](Game& /*game*/) {
            on_signed_in(name, wanted, is_fixed);
        };
    });
    worker.submit_kept(player);
}

void Account::on_signed_in(const std::string& name, const std::optional<std::string>& wanted, bool is_fixed) {
    if (player_) player_->name = name;
    if (!wanted || wanted == name) return;
    const std::string why =
        is_fixed ? "the operator has chosen your name"
                 : fmt::format("the name {} is {}", *wanted, is_reserved_name(*wanted) ? "reserved" : "taken");
    news_ = fmt::format("{}; you are {}", why, name);
    advice_ = fmt::format("Note: {}.{}\n", news_, is_fixed ? "" : " Choose another with --name.");
    shows_news_ = true;
}

Path Account::folder() const {
    if (player_) return player_->folder;
    throw UserError(has_key_ ? "this host keeps no saves"
                             : "you are a guest; run ssh-keygen once to keep your progress");
}

std::string Account::parting_words() const {
    if (has_key_) return advice_;
    return "You played as a guest, so nothing was saved. To keep your progress and be\n"
           "ranked, make a key with `ssh-keygen -t ed25519`, and connect again.\n";
}

bool Account::on_wake(Game& /*game*/, Seconds now) {
    constexpr Seconds kLongEnoughToRead = 10;
    if (shows_news_ && news_until_ == kForever) news_until_ = now + kLongEnoughToRead;
    if (now >= news_until_) shows_news_ = false;
    return false;
}

} // namespace halflight
