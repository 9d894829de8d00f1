#include "halflight/formats/media/picture.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/media/sheet.hpp"
#include "halflight/formats/script/script.hpp"

#include <fmt/format.h>
#include <gif_lib.h>

#include <utility>

namespace halflight {

Grid<Rgb, Pixel> decode_png(std::string_view bytes) {
    const Sheet sheet = decode_sheet(bytes, [](std::size_t width, std::size_t height) {
        if (width == height && width % kScreenSize == 0 && width / kScreenSize <= kMaxPictureScale) return;
        throw UserError(fmt::format("the picture is {}x{}, not 128x128 or a whole multiple of it", width, height));
    });
    Grid<Rgb, Pixel> picture(sheet.width(), sheet.height());
    picture.each_place([&](Pixel at) { picture[at] = sheet[at].rgb; });
    return picture;
}

PictureDifference compare_pictures(const Grid<Rgb, Pixel>& expected, const Pixels& actual) {
    const int scale = expected.width() / kScreenSize;
    PictureDifference difference;
    std::ranges::transform(actual, difference.picture.begin(),
                           [](SwatchId id) { return kDarken[kDarken[kSwatches[id].dithers_to.back()]]; });
    expected.each_place([&](Pixel at) {
        const Pixel pixel{at.x / scale, at.y / scale};
        const int index = pixel.y * kScreenSize + pixel.x;
        if (expected[at] == kSwatches[actual[index]].rgb || difference.picture[index] == color::red) return;
        difference.picture[index] = color::red;
        if (difference.pixels++ == 0) difference.first = pixel;
    });
    return difference;
}

GifWriter::GifWriter(std::function<void(std::string_view)> write, int scale) : write_(std::move(write)), scale_(scale) {
    const auto collect = [](GifFileType* gif, const GifByteType* bytes, int length) {
        static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), length);
        return length;
    };
    gif_ = EGifOpen(&bytes_, collect, nullptr);
    if (gif_ == nullptr) throw std::bad_alloc();
    std::array<GifColorType, 256> colors{}; // Its size must be a power of two.
    std::ranges::transform(kSwatches, colors.begin(), [](const Swatch& swatch) {
        return GifColorType{swatch.rgb.r, swatch.rgb.g, swatch.rgb.b};
    });
    const ColorMapObject palette{count(colors), 8, false, colors.data()};
    EGifSetGifVersion(gif_, true);
    EGifPutScreenDesc(gif_, kScreenSize * scale, kScreenSize * scale, 8, 0, &palette);
    constexpr std::string_view kLoopExtension = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kForEver{1, 0, 0};
    EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif_, kLoopExtension.size(), kLoopExtension.data());
    EGifPutExtensionBlock(gif_, kForEver.size(), kForEver.data());
    EGifPutExtensionTrailer(gif_);
}

GifWriter::~GifWriter() {
    if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
}

void GifWriter::add(const Pixels& pixels) {
    constexpr int kLongestStill = 10'000; // The delay must fit 16 bits.
    if (waiting_frames_ > 0 && (pixels != waiting_ || waiting_frames_ == kLongestStill)) put_waiting_frame();
    waiting_ = pixels;
    ++waiting_frames_;
}

void GifWriter::finish() {
    put_waiting_frame();
    pass_on(EGifCloseFile(std::exchange(gif_, nullptr), nullptr));
}

void GifWriter::put_waiting_frame() {
    const int hundredths = std::exchange(waiting_frames_, 0) * kTicksPerFrame * 100 / static_cast<int>(kTicksPerSecond);
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    pass_on(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    pass_on(EGifPutImageDesc(gif_, 0, 0, kScreenSize * scale_, kScreenSize * scale_, false, nullptr));
    const int side = kScreenSize * scale_;
    std::vector<Color> large(static_cast<std::size_t>(side) * side);
    for (int i = 0; i < count(large); ++i) large[i] = waiting_[i / side / scale_ * kScreenSize + i % side / scale_];
    pass_on(EGifPutLine(gif_, large.data(), count(large)));
}

void GifWriter::pass_on(int status) {
    if (status != GIF_OK) throw std::runtime_error("giflib could not encode a frame");
    write_(std::exchange(bytes_, {}));
}

} // namespace halflight
