#include "halflight/term/paint/move_costs.hpp"

namespace halflight {

MoveCosts::MoveCosts(WindowSize size, bool is_relayed) : size_(size), diagonal_(is_relayed ? 8 : 0) {
    // A short way back is backspaces, a short way down is line feeds, and one row up is "ESC M". tmux uses fewer of
    // each.
    const int most_backspaces = is_relayed ? 2 : 4;
    const int most_line_feeds = is_relayed ? 1 : 4;
    for (int x = -size.columns; x <= size.columns - kUnknown; ++x) {
        across_.push_back(x <= 0 && -x <= most_backspaces ? -x : sequence_cost(std::abs(x)));
    }
    for (int y = -size.rows; y <= size.rows - kUnknown; ++y) {
        const bool is_reverse_feed = y == -1 && !is_relayed;
        down_.push_back(y >= 0 && y <= most_line_feeds ? y : is_reverse_feed ? 2 : sequence_cost(std::abs(y)));
    }
    for (int x = 0; x <= size.columns; ++x) column_.push_back(jump_cost({x, 0}) - jump_cost({0, 0}));
    for (int y = 0; y < size.rows; ++y) row_.push_back(jump_cost({0, y}));
}

} // namespace halflight
