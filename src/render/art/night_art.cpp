#include "halflight/render/art/night_art.hpp"

#include "halflight/render/art/art.hpp"

namespace halflight {

Texture outlined(const Texture& texture) {
    Texture edged = texture;
    const int side = texture.side();
    for (int i = 0; i < count(texture); ++i) {
        for (const Tile to : kNeighbours) {
            const Tile beside = Tile{i % side, i / side} + to;
            const bool is_inside = std::min(beside.x, beside.y) >= 0 && std::max(beside.x, beside.y) < side;
            if (texture[i] == kClear && is_inside && texture.at(beside.x, beside.y) != kClear) edged[i] = color::black;
        }
    }
    return edged;
}

// clang-format off
Texture gate_art(int needs, int power, Color jewel, double away) {
    static const Texture bars = mirrored_from(
        "00dd000d 006d0006 006d0006 dd7dddd7 006d0006 006d0006 006d0006 006d0006 "
        "dd7dddd7 006d0006 006d0006 006d0006 dd7dddd7 006d0006 006d0006 000d000d");
    // From afar those would be finer than the dots, and break up into specks.
    static const Texture far_bars = mirrored_from(
        "000dd000 000dd000 000dd000 dddddddd dddddddd 000dd000 000dd000 000dd000 "
        "000dd000 000dd000 000dd000 000dd000 dddddddd dddddddd 000dd000 000dd000");
    constexpr int kMostJewels = 4;
    Texture gate = away < 4 ? bars : far_bars;
    for (int i = 0; i < needs && needs <= kMostJewels; ++i) {
        const int corner = 5 * gate.side() + gate.side() / 2 + 1 + 4 * i - 2 * needs;
        for (const int texel : {corner, corner + 1, corner + gate.side(), corner + gate.side() + 1}) {
            gate[texel] = static_cast<Texel>(i < power ? color::green : jewel);
        }
    }
    return gate;
}

Color ember_color(const Level& level, const Lamp& lamp) {
    return opens_gate(level, lamp) ? color::pink : color::blue;
}

const Texture& lever_art(bool is_on) {
    // It keeps to the rows that are still in view from within reach.
    static const std::array all{
        texture_from(
            "................ ................ ................ ................ "
            "...dddddddddd... ...d99900000d... ...d99900000d... ...d09770000d... "
            "...d00077000d... ...d00066000d... ...d00666600d... ...dddddddddd... "
            "................ ................ ................ ................"),
        texture_from(
            "................ ................ ................ ................ "
            "...dddddddddd... ...d00000bbbd... ...d00000bbbd... ...d000077b0d... "
            "...d00077000d... ...d00066000d... ...d00666600d... ...dddddddddd... "
            "................ ................ ................ ................")};
    return all.at(is_on ? 1 : 0);
}

const Texture& plaque_art() {
    static const std::array all{
        texture_from(
            "................ ................ ................ ..444444444444.. "
            "..4ffffffffff4.. ..4f55555555f4.. ..4ffffffffff4.. ..4f555555fff4.. "
            "..4ffffffffff4.. ..4f5555555ff4.. ..4ffffffffff4.. ..444444444444.. "
            "................ ................ ................ ................")};
    return all[0];
}

const Texture& cracks_art() {
    static const std::array all{
        texture_from(
            ".........0...... ........00...... ........0....... .......00....... "
            "......000....0.. ..0...0.00..00.. ..00.00..0000... ...000....0..... "
            ".....0....00.... .....00....0.... ......00...00... ......000....... "
            ".....00.00...... ....00...0...... ....0....00..... ...000..0000....")};
    return all[0];
}

const Texture& way_out_art(bool is_open) {
    static const std::array all{
        mirrored_from(
            "......66 ....6666 ...66ddb ..66d000 ..6d0d0d ..6d0d0d ..6d0d0d ..6ddddd "
            "..6d0d0d ..6d0d0d ..6d0d0d ..6ddddd ..6d0d0d ..6d0d0d .66d0d0d .6666666"),
        mirrored_from(
            "......bb ....bb33 ...b3337 ..b33377 ..b33377 ..b33377 ..b33377 ..b33377 "
            "..b333bb ..b33777 ..b33bbb ..b37777 ..b3bbbb ..777777 ..bbbbbb .7777777")};
    return all.at(is_open ? 1 : 0);
}

const Texture& flame_art(int frame) {
    static const std::array all{
        texture_from(
            "........9....... .......99....... ......999....... ......999....... "
            ".....99a99...... .....99a99..9... .....9aaa99.9... ....99aaaa999... "
            "....9aaaaaa99... ...99aaffaa99... ...99aaf7aaa9... ...9aaf77faa9... "
            "...9aa7777aa9... ...99a7777a99... ....9aa77aa9.... ....99aaaa99...."),
        texture_from(
            "................ .......9........ ........99...... ........999..... "
            "....9..9999..... ....9..9aa9..... ...99999aa99.... ...999aaaa99.... "
            "...99aaaaaa9.... ...99aaffaa99... ...9aaa7faa99... ...9aaf77faa9... "
            "...9aa7777aa9... ...99a7777a99... ....9aa77aa9.... ....99aaaa99...."),
        texture_from(
            ".........9...... ................ ......9......... ......99........ "
            "......999....... .....99a99...... .....9aaa99..... ....99aaaa99.... "
            "....9aaaaaa9.... ...99aaffaa99... ...99aaffaa99... ...9aaf77faa9... "
            "...9aa7777aa9... ...99a7777a99... ....9aa77aa9.... ....99aaaa99....")};
    return all.at(frame);
}

Texture night_key_art(KeyColor color) {
    // It stands upright. On its side it would be a head, a body and legs.
    static const Texture blade = texture_from(
        "................ ................ ................ ................ "
        "................ ................ ................ ................ "
        "................ .......77....... .......77....... .......77777.... "
        ".......777...... .......77777.... .......77777.... ................");
    // The bow is the emblem, so that keys differ in shape as well as in colour.
    static const std::array bows{
        texture_from("...77... ..7777.. .77..77. 77....77 77....77 .77..77. ..7777.. ...77..."),
        texture_from("...77... ..7777.. ..7777.. .77..77. .7....77 77....77 77777777 77777777"),
        texture_from("77777777 77777777 77....77 77....77 77....77 77....77 77777777 77777777"),
        texture_from("..7777.. ..7777.. 777..777 77....77 77....77 777..777 ..7777.. ..7777.."),
        texture_from("..7777.. .777777. 77....77 77....77 77....77 77....77 .777777. ..7777..")};
    Texture key = blade;
    const Texture& bow = bows.at(static_cast<int>(color));
    for (int i = 0; i < count(bow); ++i) key[(i / bow.side() + 1) * key.side() + i % bow.side() + 4] = bow[i];
    std::ranges::replace(key, static_cast<Texel>(color::white), static_cast<Texel>(key_art(color).color));
    return outlined(key);
}

Texture night_door_art(KeyColor color) {
    static const Texture planks = mirrored_from(
        "66666666 66662222 66224442 62424442 62424442 65555555 62424442 62424442 "
        "62424442 62424442 62424442 62424442 65555555 62424442 62424442 62424442");
    Texture door = planks;
    const Texture& emblem = key_art(color).key;
    for (int i = 0; i < count(emblem); ++i) {
        if (emblem[i] != kClear) door[(i / emblem.side() + 4) * door.side() + i % emblem.side() + 4] = emblem[i];
    }
    return door;
}
// clang-format on

} // namespace halflight
