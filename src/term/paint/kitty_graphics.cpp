#include "halflight/term/paint/kitty_graphics.hpp"
#include "halflight/base/bytes.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

/// Each has a `number`, from 1, since in WezTerm one without takes down all the others of its image.
std::string start_placement(std::string_view action, int id, int number, const Placement& part) {
    std::string bytes = fmt::format("\x1b[{};{}H\x1b_Ga={},i={},p={},q=2,C=1,c={},r={},w={},h={}", part.cells.top + 1,
                                    part.cells.left + 1, action, id, number, part.cells.columns, part.cells.rows,
                                    part.pixels.columns, part.pixels.rows);
    if (part.pixels.left > 0) bytes += fmt::format(",x={}", part.pixels.left);
    if (part.pixels.top > 0) bytes += fmt::format(",y={}", part.pixels.top);
    return bytes;
}

} // namespace

std::string show_image(int id, std::string_view png, std::span<const Placement> parts) {
    constexpr std::size_t kChunk = 4096;
    const std::string text = to_base64(png);
    std::string bytes = start_placement("T,f=100", id, 1, parts[0]);
    for (std::size_t at = 0; at < text.size(); at += kChunk) {
        if (at > 0) bytes += "\x1b_Gq=2";
        if (text.size() > kChunk) bytes += at + kChunk < text.size() ? ",m=1" : ",m=0";
        bytes.append(";").append(text, at, kChunk).append("\x1b\\");
    }
    for (int i = 1; i < count(parts); ++i) bytes.append(start_placement("p", id, i + 1, parts[i])).append("\x1b\\");
    return bytes;
}

std::string delete_image(int id) {
    return fmt::format("\x1b_Ga=d,d=I,i={},q=2\x1b\\", id);
}

std::string delete_images() {
    std::string bytes = "\x1b\\";
    for (const int id : kImageIds) bytes += delete_image(id);
    return bytes;
}

} // namespace halflight
