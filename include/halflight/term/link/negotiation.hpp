#pragma once

#include "halflight/term/input/key_decoder.hpp"

namespace halflight {

/// Sets an ANSI terminal's modes, asks what it can do, and keeps the answers.
class Negotiation {
public:
    /// The modes and the questions.
    std::string enter(bool wraps, bool hopes_for_unicode);
    /// Undoes every mode that has been set.
    std::string leave() const;
    /// Returns what must be sent in answer.
    std::string on_report(Report report);

    bool refuses_unicode() const { return refuses_unicode_; }
    bool promises_releases() const { return promises_releases_; }
    /// Has the frame shown all at once, where the terminal can do that.
    std::string synchronize(std::string frame) const;

private:
    int width_probes_owed_ = 0;
    bool refuses_unicode_ = false;
    bool synchronized_ = false;
    bool pushed_keyboard_ = false;
    bool promises_releases_ = false;
};

} // namespace halflight
