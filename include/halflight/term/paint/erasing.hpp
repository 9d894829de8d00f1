#pragma once

namespace halflight {

/// How a terminal's erases, ECH and EL, may be used to paint with the current background.
/// One that may erase is also asked to slide rows sideways, with ICH and DCH.
enum class Erasing {
    never,
    freely,
    /// Apart from glyphs, for a tmux on this side of the link. It sends the picture on in sequences of its own, and
    /// those drop the foreground at every erase.
    apart,
};

} // namespace halflight
