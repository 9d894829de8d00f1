#pragma once

#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/catalog.hpp"
#include "halflight/formats/script/recording.hpp"

namespace halflight {

/// Keeps a recording on disk as the game goes. An earlier one is replaced only once something has been played.
/// A failed write does not end the game, but `close` throws it.
class Recorder final : public SessionHook {
public:
    Recorder(const Path& path, const Catalog& catalog, const Assignments& settings, const Game& game);

    void close();

    void after_tick(const Game& game, Input input, Events events) override;
    bool on_wake(Game& game, Seconds now) override;
    std::string status() const override { return failure_; }
    void flush(const Game& game) override;

private:
    void write_out();

    Recording recording_;
    Path path_;
    std::optional<OutputFile> file_;
    bool may_write_;
    std::string failure_;
};

} // namespace halflight
