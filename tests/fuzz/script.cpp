// Whatever the bytes, reading a script, and the save that it may hold, ends in steps or in a printable message.

#include "halflight/formats/script/script.hpp"
#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { // NOLINT(*-identifier-naming)
    using namespace halflight;
    try {
        const Tape tape = read_tape({reinterpret_cast<const char*>(data), size});
        if (read_tape(script_text(tape)) != tape) std::abort();
    } catch (const UserError& error) {
        if (error.what() != printable(error.what())) std::abort();
    }
    return 0;
}
