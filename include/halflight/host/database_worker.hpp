#pragma once

#include "halflight/app/live/session.hpp"
#include "halflight/host/database.hpp"

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace halflight {

/// Uses a host's database on a thread of its own, so that the game never waits for it. Each result wakes the session.
/// Put it before the hooks that post to it.
class DatabaseWorker final : public SessionHook {
public:
    /// Runs on the game's thread, at a wake. May be empty.
    using Reply = std::function<void(Game&)>;
    /// Runs on the worker's thread, so it must hold copies of what it reads. Only its reply may touch the game.
    using Job = std::function<Reply(HostDatabase&)>;
    using OnRanked = std::function<void(Game&, const Standing&)>;

    explicit DatabaseWorker(Path state);
    ~DatabaseWorker() override;

    /// If it fails, it is dropped, and there is no reply.
    void read(Job job) { post({HostDatabase::Access::read, std::move(job)}); }
    /// If it fails, it is tried again, at growing intervals, for as long as the game lasts.
    void write(Job job) { post({HostDatabase::Access::write, std::move(job)}); }
    /// Logs a win and enters it. Until then it is kept beside the player's save, where it outlasts the game.
    void submit(const Player& player, const Attempt& attempt, OnRanked on_ranked = {});
    /// Enters the wins that earlier games had to keep.
    void submit_kept(const Player& player);

    /// Gives the writes a moment to end, and stops the thread. No reply runs after it.
    void finish();

    bool on_wake(Game& game, Seconds now) override;
    std::string status() const override;

private:
    using Moment = std::chrono::steady_clock::time_point;

    struct Task {
        HostDatabase::Access access = HostDatabase::Access::read;
        Job job;
        Moment due;
        int failures = 0;
    };

    void post(Task task);
    void work();
    /// Nothing if it failed.
    std::optional<Reply> run(const Task& task);

    Path state_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::list<Task> tasks_; ///< With the one that is running.
    std::vector<Reply> replies_;
    std::atomic<bool> stops_ = false;
    bool shows_delay_ = false;
    std::thread thread_;
};

} // namespace halflight
