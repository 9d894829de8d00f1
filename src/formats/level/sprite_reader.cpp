#include "sprite_reader.hpp"

#include "halflight/base/text.hpp"
#include "value_reader.hpp"

#include <fmt/format.h>

#include <utility>

namespace halflight {
namespace {

constexpr std::size_t kLargestPng = 4 << 20;
constexpr std::size_t kMostPixels = 8 << 20; // Of all the pictures that one file names.

bool is_png_name(std::string_view text) {
    return lower_case(trim(text)).ends_with(".png");
}

Texture read_digits(const Field& field) {
    const std::vector<TextRow> rows = field.rows();
    const int side = count(rows);
    if (side != kTextureSize && side != kFineTextureSize) {
        if (!field.is_string()) return {};
        field.refuse(fmt::format("a texture has 8 or 16 rows, not {}{}", side,
                                 side == 1 ? ", or is the name of a file that ends in .png" : ""));
        return {};
    }
    std::string digits;
    for (const TextRow& row : rows) {
        std::string line = lower_case(row.text);
        std::erase(line, ' ');
        if (count(line) != side || line.find_first_not_of(".0123456789abcdef") != std::string::npos) {
            field.diagnostics().refuse(
                row.place,
                fmt::format("a texture's row is {} hex digits, with . for clear, not {}", side, in_quotes(row.text)));
            return {};
        }
        digits += line;
    }
    return texture_from(digits);
}

class TextureReader {
public:
    explicit TextureReader(const ReadNamedFile& read_named) : sheets_(read_named) {}

    Sprite read_sprite(std::string_view name, const Field& field) {
        if (!field.is_table() || field.member("file")) return {lower_case(name), {read_texture(field)}, 0};
        const Table table(field, names_in<Animation>(kAnimationFields));
        Animation animation;
        kAnimationFields(animation, FrameReader{{table}, *this});
        if (animation.frames.empty()) animation.frames.resize(1);
        const Ticks period = animation.frames.size() > 1 ? animation.period : 0;
        return {lower_case(name), std::move(animation.frames), period};
    }

private:
    struct FrameReader : ValueReader {
        TextureReader& textures;

        using ValueReader::operator();
        void operator()(std::string_view name, std::vector<Texture>& frames, Frames rule) const {
            if (!table[name]) return table.report_missing(name, ", or \"file\" for a PNG");
            for (const Field& frame : table[name].items(rule.most)) frames.push_back(textures.read_texture(frame));
            if (frames.empty()) table[name].refuse("frames needs at least one texture");
        }
    };

    Texture read_texture(const Field& field) {
        if (field.is_table()) {
            const auto cell = read_table<SheetCell>(field, kSheetCellFields);
            if (!field.member("size") && (field.member("column") || field.member("row"))) {
                field.refuse("a cell of a sheet needs size, the side of one cell in pixels");
            }
            return field.member("file").is_string() ? read_cell(field, cell) : Texture();
        }
        const std::string_view text = field.is_string() ? field.string().value_or("") : "";
        return is_png_name(text) ? read_cell(field, {std::string(trim(text))}) : read_digits(field);
    }

    Texture read_cell(const Field& field, const SheetCell& cell) try {
        const std::optional<Rgb> clear = parse_rgb(cell.transparent);
        if (!clear && !cell.transparent.empty()) field.member("transparent").expect("a colour as \"#rrggbb\"");
        const Sheet& sheet = sheets_[cell.file];
        if (sheet.width() == 0) return {};
        if (cell.size == 0) return texture_of(sheet, {{}, sheet.width(), sheet.height(), clear});
        const int pitch = cell.size + cell.spacing;
        const auto cells_in = [&](int pixels) { return std::max(0, pixels - cell.margin + cell.spacing) / pitch; };
        if (cell.column >= cells_in(sheet.width()) || cell.row >= cells_in(sheet.height())) {
            field.refuse(fmt::format("{} has no column {}, row {}: it is {}x{} cells of size {}, counted from 0",
                                     in_quotes(cell.file), cell.column, cell.row, cells_in(sheet.width()),
                                     cells_in(sheet.height()), cell.size));
            return {};
        }
        if (!field.member("margin") && !field.member("spacing") &&
            (sheet.width() % pitch != 0 || sheet.height() % pitch != 0)) {
            field.warn(fmt::format("{} is {}x{}, which is no whole number of cells; give the margin round them and the "
                                   "spacing between them, in pixels",
                                   in_quotes(cell.file), sheet.width(), sheet.height()));
        }
        return texture_of(
            sheet, {{cell.margin + cell.column * pitch, cell.margin + cell.row * pitch}, cell.size, cell.size, clear});
    } catch (const UserError& error) {
        field.refuse(fmt::format("cannot use {}: {}", in_quotes(cell.file), printable(error.what())));
        return {};
    }

    Sheets sheets_;
};

} // namespace

std::string read_within(const ReadNamedFile& read_named, const std::string& file, std::size_t limit) {
    if (!read_named) throw UserError("only a level that is a file in a folder can name a picture or another file");
    std::string bytes = read_named(file, limit);
    require_within("the file", bytes.size(), limit);
    return bytes;
}

const Sheet& Sheets::operator[](const std::string& file) {
    const auto [entry, is_new] = sheets_.try_emplace(file);
    if (!is_new || pixels_ > kMostPixels) return entry->second;
    return entry->second = decode_sheet(read_within(read_named_, file, kLargestPng), [this](std::size_t width,
                                                                                            std::size_t height) {
               if (std::max(width, height) > kLargestPictureSide) {
                   throw UserError(fmt::format("the picture is {}x{}; the limit is {} pixels a side", width, height,
                                               kLargestPictureSide));
               }
               pixels_ += width * height;
               if (pixels_ > kMostPixels) {
                   throw UserError(fmt::format("the pictures together are past the limit of {} pixels", kMostPixels));
               }
           });
}

std::vector<Sprite> read_textures(const Field& textures, const ReadNamedFile& read_named, int shared) {
    std::vector<Sprite> sprites;
    TextureReader reader(read_named);
    textures.each_entry(kMostTextures, [&](std::string_view name, TextPlace place, const Field& field) {
        if (std::ranges::count(sprites, lower_case(name), &Sprite::name) > 0) {
            field.diagnostics().refuse(
                place, fmt::format("texture {} is given twice, in different letter case", in_quotes(name)));
        }
        sprites.push_back(reader.read_sprite(name, field));
    });
    if (count(sprites) + shared > kMostTextures) {
        textures.refuse(
            fmt::format("with the campaign's {}, there are more than the limit of {} textures", shared, kMostTextures));
        sprites.resize(kMostTextures - shared);
    }
    return sprites;
}

const Sprite* SpriteBook::find(std::string_view name) const {
    for (const auto* list : {&own, &shared}) {
        if (const auto found = std::ranges::find(*list, name, &Sprite::name); found != list->end()) return &*found;
    }
    return find_builtin_sprite(name);
}

SpriteId SpriteBook::use(Level& level, const Field& field, std::string_view fallback) {
    if (const auto name = field.string(); name && !field.diagnostics().is_full()) {
        if (const Sprite* sprite = find(lower_case(*name))) {
            constexpr int kMostInUse = 255; // What a WallId can tell apart.
            const SpriteId id = level.use(*sprite);
            if (id < kMostInUse) return id;
            field.refuse(fmt::format("the level uses more than the limit of {} textures", kMostInUse));
            return 0;
        }
        has_missed = true;
        std::vector<std::string_view> names;
        for (const auto* list : {&std::as_const(own), &shared, &builtin_sprites()}) {
            for (const Sprite& sprite : *list) names.emplace_back(sprite.name);
        }
        field.refuse(
            is_png_name(*name)          ? fmt::format("a picture needs a name: put mine = {} under [textures], and "
                                                               "\"mine\" here; in Tiled, that is the map's property textures.mine",
                                                      in_quotes(*name))
            : likely_word(*name, names) ? unknown_word("texture", *name, names)
                                        : fmt::format("unknown texture {}; it is not built in, nor one of the textures "
                                                      "here or in a campaign that has this level",
                                                      in_quotes(*name)));
    }
    return level.use(*find(fallback));
}

} // namespace halflight
