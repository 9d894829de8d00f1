#pragma once

#include "halflight/app/storage/files.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

#include <functional>

namespace halflight {

/// What `host --check` finds. It prints as it goes.
class SetupFindings {
public:
    void mend(const std::string& what) {
        ++faults_;
        say("mend", what);
    }
    /// Runs some checks, and says `all_well` if they find nothing.
    void part(const std::string& all_well, const std::function<void()>& checks) {
        const int before = faults_;
        try {
            checks();
        } catch (const std::exception& error) {
            mend(error.what());
        }
        if (faults_ == before) say("ok", all_well);
    }
    static void say(std::string_view label, const std::string& what) {
        print(fmt::format("{:<8}{}\n", label, printable(what)));
    }
    int faults() const { return faults_; }

private:
    int faults_ = 0;
};

} // namespace halflight
