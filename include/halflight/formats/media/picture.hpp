#pragma once

#include "halflight/base/frame.hpp"

#include <functional>

struct GifFileType;

namespace halflight {

/// Takes a picture of the screen at any whole scale. Throws a UserError for anything else.
Grid<Rgb, Pixel> decode_png(std::string_view bytes);

struct PictureDifference {
    int pixels = 0;
    Pixel first;
    Pixels picture{}; ///< The actual frame, darkened, with the differing pixels in red.
};

PictureDifference compare_pictures(const Grid<Rgb, Pixel>& expected, const Pixels& actual);

/// Streams an animated GIF that loops.
class GifWriter {
public:
    /// A GIF counts time in hundredths of a second, and 3 ticks is the shortest span that is a whole number of them.
    static constexpr int kTicksPerFrame = 3;

    /// `write` may throw.
    GifWriter(std::function<void(std::string_view)> write, int scale);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    void add(const Pixels& pixels);
    void finish();

private:
    void put_waiting_frame();
    void pass_on(int status);

    std::function<void(std::string_view)> write_;
    int scale_;
    std::string bytes_; ///< What giflib has made. An exception cannot be thrown through it, so writing comes after.
    GifFileType* gif_ = nullptr;
    Pixels waiting_{};
    int waiting_frames_ = 0;
};

} // namespace halflight
