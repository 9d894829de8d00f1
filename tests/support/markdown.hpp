#pragma once

#include "process.hpp"

namespace halflight::testing {

/// The fenced blocks of one language in a page of the docs.
inline std::vector<std::string> code_blocks(const Path& page, const std::string& language) {
    const std::string text = contents(source_path(page));
    const std::string fence = "```" + language + "\n";
    std::vector<std::string> blocks;
    for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
        at += fence.size();
        blocks.push_back(text.substr(at, text.find("```", at) - at));
    }
    return blocks;
}

} // namespace halflight::testing
