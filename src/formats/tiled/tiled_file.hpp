#pragma once

#include "../import/sketch.hpp"

#include <pugixml.hpp>

namespace halflight {

using Xml = pugi::xml_node;
/// A tile's number among all of a map's tilesets.
using Gid = std::uint32_t;

/// A map, a tileset or a template. One in JSON is given the shape of the XML, so that one reader serves both.
class TiledFile {
public:
    /// Throws a UserError.
    explicit TiledFile(std::string_view text);

    Xml root() const { return document_.document_element(); }
    TextPlace place_of(Xml node) const;

private:
    TextPlace place_at(std::ptrdiff_t offset) const;

    pugi::xml_document document_;
    std::vector<std::ptrdiff_t> line_starts_{0};
};

/// Throws a UserError for anything but a number of a size that a map could have.
double number_of(pugi::xml_attribute attribute, double fallback = 0);
/// Without the top four bits, which say how the tile is flipped.
constexpr Gid unflipped(Gid gid) {
    return gid & 0x0fffffffU;
}
/// Only Tiled 1.9 calls the attribute `class`.
std::string class_of(Xml node);
/// Adds those that `settings` lacks, with their names in lower case. An empty one is as good as none.
void add_properties(Xml node, Settings& settings, const std::string& prefix = {});

/// Decodes CSV, or base64 that may be compressed. No more than `tiles` are ever inflated. Throws a UserError.
std::vector<Gid> decode_tiles(std::string_view data, std::string_view encoding, std::string_view compression,
                              std::size_t tiles);

} // namespace halflight
