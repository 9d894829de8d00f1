#include "halflight/host/database_worker.hpp"

#include "halflight/host/kept_wins.hpp"
#include "halflight/host/log.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

namespace halflight {

DatabaseWorker::DatabaseWorker(Path state) : state_(std::move(state)), thread_([this] { work(); }) {}

DatabaseWorker::~DatabaseWorker() {
    finish();
}

void DatabaseWorker::post(Task task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    changed_.notify_all();
}

void DatabaseWorker::submit(const Player& player, const Attempt& attempt, OnRanked on_ranked) {
    log_event(fmt::format("win: {} won {} in {}", player.key, attempt.level_id, format_result(attempt.ticks)));
    keep_win(player.folder, attempt);
    write([player, attempt, tell = std::move(on_ranked)](HostDatabase& database) -> Reply {
        const Standing standing = database.submit(player, attempt);
        forget_win(player.folder, attempt);
        if (!tell) return {};
        return [tell, standing](Game& game) { tell(game, standing); };
    });
}

void DatabaseWorker::submit_kept(const Player& player) {
    write([player](HostDatabase& database) {
        take_kept_wins(player.folder, [&](const Attempt& attempt) { database.submit(player, attempt); });
        return Reply{};
    });
}

std::optional<DatabaseWorker::Reply> DatabaseWorker::run(const Task& task) {
    try {
        HostDatabase database(state_, task.access, &stops_);
        return task.job(database);
    } catch (const std::exception& error) {
        if (task.failures == 0 && !stops_) log_problem(error.what());
        return std::nullopt;
    }
}

void DatabaseWorker::work() {
    std::unique_lock lock(mutex_);
    while (!stops_) {
        const auto task = std::ranges::min_element(tasks_, {}, &Task::due);
        if (task == tasks_.end()) {
            changed_.wait(lock);
            continue;
        }
        if (task->due > std::chrono::steady_clock::now()) {
            changed_.wait_until(lock, task->due);
            continue;
        }
        lock.unlock();
        std::optional<Reply> reply = run(*task);
        lock.lock();
        // The signal ends the terminal's wait, and is ignored when there is none.
        if (reply ? *reply != nullptr : task->failures == 0) kill(getpid(), SIGURG);
        if (reply && *reply) replies_.push_back(std::move(*reply));
        if (reply || task->access == HostDatabase::Access::read) {
            tasks_.erase(task);
        } else {
            constexpr int kMostDoublings = 6;
            task->due = std::chrono::steady_clock::now() +
                        std::chrono::seconds(1U << static_cast<unsigned>(std::min(task->failures++, kMostDoublings)));
        }
        changed_.notify_all();
    }
}

void DatabaseWorker::finish() {
    if (!thread_.joinable()) return;
    {
        constexpr std::chrono::milliseconds kMoment(400);
        std::unique_lock lock(mutex_);
        for (Task& task : tasks_) task.due = {};
        changed_.notify_all();
        changed_.wait_for(lock, kMoment, [&] {
            return std::ranges::none_of(tasks_, [](const Task& task) {
                return task.access == HostDatabase::Access::write && task.due == Moment{};
            });
        });
        stops_ = true;
        changed_.notify_all();
    }
    thread_.join();
    replies_.clear();
}

bool DatabaseWorker::on_wake(Game& game, Seconds /*now*/) {
    std::vector<Reply> replies;
    {
        const std::lock_guard lock(mutex_);
        replies.swap(replies_);
        shows_delay_ = game.screen() != Screen::playing &&
                       std::ranges::any_of(tasks_, [](const Task& task) { return task.failures > 0; });
    }
    for (const Reply& reply : replies) reply(game);
    return !replies.empty();
}

std::string DatabaseWorker::status() const {
    return shows_delay_ ? "Names and ranks are down just now. Wins are kept, and ranked later" : "";
}

} // namespace halflight
