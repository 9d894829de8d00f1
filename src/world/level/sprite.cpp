#include "halflight/world/level/sprite.hpp"

#include <algorithm>

namespace halflight {
namespace {

Sprite still(std::string_view name, std::string_view digits) {
    return {std::string(name), {texture_from(digits)}, 0};
}

Sprite animated(std::string_view name, Ticks period, std::initializer_list<std::string_view> frames) {
    Sprite sprite{std::string(name), {}, period};
    for (const std::string_view digits : frames) sprite.frames.push_back(texture_from(digits));
    return sprite;
}

std::vector<Sprite> with_night_sprites(std::vector<Sprite> sprites) {
    for (Sprite& sprite : night_walls()) sprites.push_back(std::move(sprite));
    for (Sprite& sprite : night_objects()) sprites.push_back(std::move(sprite));
    return sprites;
}

} // namespace

Texture texture_from(std::string_view digits) {
    const auto texels = std::ranges::count_if(digits, [](char digit) { return digit != ' '; });
    Texture texture(kTextureSize);
    while (std::ssize(texture) < texels) texture = Texture(2 * texture.side());
    std::size_t next = 0;
    for (const char digit : digits) {
        if (digit != ' ') texture[next++] = digit == '.' ? kClear : static_cast<Texel>(kHexDigits.find(digit));
    }
    return texture;
}

Texture mirrored_from(std::string_view digits) {
    const Texture half = texture_from(digits);
    const int side = half.side();
    Texture texture(side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) texture[y * side + x] = half[y * side / 2 + std::min(x, side - 1 - x)];
    }
    return texture;
}

const std::vector<Sprite>& builtin_sprites() {
    // Faces that look east or west are darkened once more, so a wall needs colours that still differ after that.
    // clang-format off
    static const std::vector<Sprite> sprites = with_night_sprites({
        // Walls
        still("brick",    "44454444 44454444 55555555 44444544 44444544 55555555 44454444 44454444"),
        still("stone",    "66d66d66 66d66d66 dddddddd 6666d666 6666d666 dddddddd 66d66d66 66d66d66"),
        still("checker",  "49494949 94949494 49494949 94949494 49494949 94949494 49494949 94949494"),
        still("panel",    "66666666 6dd66dd6 6dd66dd6 66666666 66666666 6d6dd6d6 6dddddd6 66666666"),
        still("wood",     "44444444 99949994 99949994 99949994 44444444 99949994 99949994 99949994"),
        still("sand",     "ffffffff fffffff9 fffffff9 99999999 ffffffff fff9ffff fff9ffff 99999999"),
        still("moss",     "666d6666 666d6666 dddddddd 6666666d 6b66666d dbbdddbd bbbd6bbb b3bbbb3b"),
        still("hedge",    "bbbbbbbb bb3bbbbb b33bbb3b bbbbb33b bbbbbbbb b3bbbbbb 33bb3bb3 33333333"),
        still("marble",   "66666666 77777776 77677776 77767776 77777776 77777676 66666666 dddddddd"),
        still("ice",      "77777777 7cccccc6 7c7cccc6 77ccccc6 7cccc7c6 7ccc7cc6 7cccccc6 66666666"),
        still("metal",    "66666666 6d6666d6 66666666 66666666 66666666 9a9a9a9a 66666666 dddddddd"),
        still("books",    "44444444 488c9b04 488c9be4 44444444 4b0988c4 4be988c4 44444444 44444444"),
        // Props
        still("barrel",   "..4444.. .499994. 499ff994 49ffff94 49ffff94 499ff994 .499994. ..4444.."),
        still("crate",    "........ ........ .666666. .64994d. .69449d. .69449d. .64994d. .dddddd."),
        still("column",   ".777766. ..776d.. ..776d.. ..776d.. ..776d.. ..776d.. ..776d.. .777766."),
        still("plant",    "........ ...b.b.. .b.bb..b ..bb3bb. .b3bb3.. ...33... ..9994.. ..9944.."),
        still("statue",   "...76... ...76... ..7766.. .7.76.6. ...76... ...76... ..6666.. .6dddd6."),
        still("urn",      "........ ........ ........ ..cccc.. ...cd... ..c7cd.. ..cccd.. ...dd..."),
        still("crystal",  "........ ....7... ...7c... ...7c.e. .e.7ccee .ee7cce. ..e7cc.. ..dddd.."),
        animated("brazier", 10, {
                          "........ ...a.... ...9a... ..9aa9.. ..8998.. .666666. ...dd... ..dddd..",
                          "........ ....a... ..a.9... ..9aa9.. ..8998.. .666666. ...dd... ..dddd..",
                          "........ ........ ...aa.9. ..9aa9.. ..8998.. .666666. ...dd... ..dddd.."}),
        animated("fountain", 12, {
                          "........ ...77... ..c77c.. .c.cc... ...cc.c. .c.66... 6cccccc6 .666666.",
                          "........ ...7c... ..7cc7.. ...cc.c. .c.cc... ...66.c. 6cccccc6 .666666."}),
        // Lamps
        still("lantern",  "...55... ..5aa5.. ..5aa5.. ...55... ........ ........ ........ ........"),
        animated("wisp", 14, {
                          "........ ........ ...cc... ..c77c.. ..c77c.. ...cc... ........ ........",
                          "........ ...cc... ..c77c.. ..c77c.. ...cc... ........ ........ ........"}),
        // Decals
        still("poster",   "........ .888888. .877778. .87aa78. .87aa78. .877778. .888888. ........"),
        still("sign",     "........ .aaaaaa. .aa00aa. .aa00aa. .aaaaaa. .aa00aa. .aaaaaa. ........"),
        still("sign_left",  "........ ...a.... ..aa.... .aaaaaa. .aaaaaa. ..aa.... ...a.... ........"),
        still("sign_right", "........ ....a... ....aa.. .aaaaaa. .aaaaaa. ....aa.. ....a... ........"),
        still("banner",   ".999999. ..8888.. ..8aa8.. ..8aa8.. ..8888.. ..8888.. ..8..8.. ........"),
        still("window",   "........ .777777. .7c77c7. .7c77c7. .777777. .7c77c7. .777777. ........"),
        still("glass",    "...00... ..0aa0.. .088cc0. .088cc0. .0bbee0. .0bbee0. .000000. ........"),
        still("graffiti", "........ .ee..ee. eeeeeeee eeeeeeee .eeeeee. ..eeee.. ...ee... ........"),
        still("skull",    "........ ..7777.. .777777. .707707. .777777. ..7777.. ..7..7.. ........"),
        still("vines",    "bbbbbbbb b3.bb3.b b..b3..b 3..b...b b..3...3 ...b...b ...b.... ........"),
        animated("sconce", 9, {
                          "...a.... ...aa... ..9aa9.. ...88... ..0000.. ...00... ........ ........",
                          "....a... ...aa... ..9a9... ...88... ..0000.. ...00... ........ ........"}),
        animated("beacon", 30, {
                          "........ ..0000.. .088880. .087780. .088880. ..0000.. ........ ........",
                          "........ ..0000.. .022220. .022220. .022220. ..0000.. ........ ........"}),
    });
    // clang-format on
    return sprites;
}

const Sprite* find_builtin_sprite(std::string_view name) {
    const auto found = std::ranges::find(builtin_sprites(), name, &Sprite::name);
    return found == builtin_sprites().end() ? nullptr : &*found;
}

} // namespace halflight
