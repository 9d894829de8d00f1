#include "halflight/formats/media/sheet.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"

#include <png.h>

#include <memory>

namespace halflight {
namespace {

/// libpng's progressive reader, which drops whatever follows the last row. Its other readers inflate all of that, and a
/// few megabytes can stand for gigabytes.
class PngReader {
public:
    explicit PngReader(Sheet& sheet) : sheet_(sheet) {
        if (info_ == nullptr) throw std::bad_alloc();
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// Returns what is wrong with it, or an empty text.
    std::string read(std::string bytes) {
        if (setjmp(png_jmpbuf(png_)) == 0) { // NOLINT(cert-err52-cpp): libpng has no other way to report a fault
            // Text and colour profiles are compressed too, and are of no use here.
            constexpr std::array<png_byte, 10> kGammaChunks{'g', 'A', 'M', 'A', 0, 's', 'R', 'G', 'B', 0};
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, kGammaChunks.data(), 2);
            png_set_progressive_read_fn(png_, this, on_header, on_row, nullptr);
            png_process_data(png_, info_, reinterpret_cast<png_bytep>(bytes.data()), bytes.size());
        }
        return pixels_ == sheet_.values().size() ? "" : fault_;
    }

private:
    static void on_fault(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->fault_ = message;
        png_longjmp(png, 1);
    }

    static void on_header(png_structp png, png_infop info) {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
        png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
        png_read_update_info(png, info);
    }

    /// An interlaced picture comes as seven smaller ones.
    static void on_row(png_structp png, png_bytep row, png_uint_32 number, int pass) {
        PngReader& reader = *static_cast<PngReader*>(png_get_progressive_ptr(png));
        const bool is_interlaced = png_get_interlace_type(png, reader.info_) != PNG_INTERLACE_NONE;
        const int y = static_cast<int>(is_interlaced ? PNG_ROW_FROM_PASS_ROW(number, pass) : number);
        const int step = is_interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
        for (int x = is_interlaced ? PNG_PASS_START_COL(pass) : 0; x < reader.sheet_.width(); x += step) {
            reader.sheet_.at(x, y) = {{row[0], row[1], row[2]}, row[3]};
            row += 4;
            ++reader.pixels_;
        }
    }

    Sheet& sheet_;
    std::size_t pixels_ = 0;
    std::string fault_ = "it ends too soon";
    png_structp png_ =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_fault, [](png_structp, png_const_charp) {});
    png_infop info_ = png_create_info_struct(png_);
};

} // namespace

Sheet decode_sheet(std::string_view bytes, const std::function<void(std::size_t, std::size_t)>& admit) {
    // Every PNG begins with these bytes, and then its width and its height.
    constexpr std::string_view kStart("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16);
    if (!bytes.starts_with(kStart) || bytes.size() < kStart.size() + 8) {
        throw UserError("not a readable PNG: it does not begin as one");
    }
    const auto* const size = reinterpret_cast<png_const_bytep>(bytes.data() + kStart.size());
    const png_uint_32 width = png_get_uint_32(size);
    const png_uint_32 height = png_get_uint_32(size + 4);
    if (width == 0 || height == 0) throw UserError("not a readable PNG: it has no pixels");
    admit(width, height);
    Sheet sheet(static_cast<int>(width), static_cast<int>(height));
    const std::string fault = PngReader(sheet).read(std::string(bytes));
    if (!fault.empty()) throw UserError("not a readable PNG: " + printable(fault));
    return sheet;
}

} // namespace halflight
