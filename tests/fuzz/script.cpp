// Whatever the bytes, reading a script, and the save that it may hold, ends in steps or in a printable message.

#include "halflight/formats/script/script.hpp"
#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"

#include <sstream>

namespace {

/// Follows repeats for a while. Any file that the script includes has the script's second half in it.
void follow(const std::string& script) {
    using namespace halflight;
    const auto open = [&](const std::string& path) {
        return IncludedFile{std::make_unique<std::stringbuf>(script.substr(script.size() / 2)), path, path};
    };
    for (const bool repeats : {false, true}) {
        std::stringbuf text(script);
        ScriptReader reader(text, "script", {repeats, open, "script"});
        for (int steps = 0; steps < 1000 && reader.next(); ++steps) continue;
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { // NOLINT(*-identifier-naming)
    using namespace halflight;
    try {
        const std::string script(reinterpret_cast<const char*>(data), size);
        follow(script);
        const Tape tape = read_tape(script);
        if (read_tape(script_text(tape)) != tape) std::abort();
    } catch (const UserError& error) {
        if (error.what() != printable(error.what())) std::abort();
    }
    return 0;
}
