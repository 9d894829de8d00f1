#pragma once

#include "halflight/base/palette.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace halflight {

struct Frame;

struct PageRow {
    enum class Kind { item, locked, heading, gap };

    Kind kind = Kind::item;
    std::string label;
    std::string value; ///< On the right. It gives way to the label.
    std::optional<int> stars;
    std::optional<int> index; ///< Among the game's own rows, if it can be chosen.
};

struct PageText {
    std::string text;
    Color color = color::silver;
};

struct KeyTip {
    std::string keys;
    std::string does;
};

/// What a terminal shows outside a level. It says nothing of places or sizes, which depend on the window.
struct Page {
    enum class Kind {
        title, ///< The logo and the rows, over the scene.
        panel, ///< The heading, texts, table and rows in a box, over the scene.
        list,  ///< The rows, and beside them the scene and the texts, or else the table.
        story, ///< The heading and texts in a box at the foot of the scene.
    };

    Kind kind = Kind::title;
    PageText heading;
    std::vector<PageText> texts;
    std::vector<PageRow> table; ///< Only to be read.
    std::vector<PageRow> rows;
    int chosen = 0;           ///< The `index` of the highlighted row.
    std::optional<int> stars; ///< Shown large, above a panel or a story.
    std::vector<KeyTip> keys;
    bool has_way_back = false;   ///< M leaves it.
    std::string quit_keys = "Q"; ///< Shown after those. The keyboard's layout may change it.

    std::shared_ptr<const Frame> scene; ///< May be null.

    std::vector<KeyTip> all_keys() const {
        std::vector<KeyTip> all = keys;
        if (has_way_back) all.push_back({"M", "back"});
        all.push_back({quit_keys, "quit"});
        return all;
    }
};

} // namespace halflight
