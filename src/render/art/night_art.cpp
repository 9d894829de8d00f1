#include "halflight/render/art/night_art.hpp"

#include "halflight/render/art/art.hpp"

namespace halflight {

// clang-format off
const Texture& hunter_art(HunterPose pose) {
    static const std::array all{
        mirrored_from(
            "..d..... ..dd.... ..d0dddd ..d00000 ..d88000 ..d08800 .dd00000 d00d0707 "
            "d000d000 d0000000 d0d00000 d0dd0000 d0.d000d 7.7d00d. ...d00d. ..dd0d.."),
        mirrored_from(
            "..d..... ..dd.... ..d0dddd ..d00000 ..d88000 ..d08800 .dd00000 d00d0707 "
            "d00d0000 d000d070 d0d00000 7.7d0000 ...d000d ...d00d. ..d00d.. ..ddd..."),
        mirrored_from(
            "........ ........ ........ ........ ........ ........ .....ddd .dd.d000 "
            "d00d0000 .d000000 .d0dd000 d0008800 d0000000 d0d7d7d0 d00d0d00 .ddddddd")};
    return all.at(static_cast<int>(pose));
}

const Texture& moth_art(bool wings_up) {
    static const std::array all{
        mirrored_from(
            "........ ........ .....f.. ......f. .......f ....777f ..77777f .777777f "
            "77dd777f 77dd77.f 77777f.f .777ff.f ...fff.. ...ff... ........ ........"),
        mirrored_from(
            "77...... 7777.f.. 77777.f. 7dd777.f 7dd7777f .777777f ..77777f ....777f "
            "...ffff7 ..ffff.f ..fff..f ...f...f ........ ........ ........ ........")};
    return all.at(wings_up ? 1 : 0);
}

const Texture& statue_art(bool is_reaching) {
    static const std::array all{
        mirrored_from(
            "........ ......66 ..d..666 .dd..655 .ddd.666 .ddd.d66 .ddd66d6 .dd66d66 "
            ".dd66666 .dd.6666 .d..66d6 ....66d6 ....66d6 ...666d6 ...ddddd ..555555"),
        mirrored_from(
            "d....... dd...666 dd..6666 ddd.6cc6 ddd.6666 6.6d.660 666.d660 .6666666 "
            "..666666 ...d6666 ....66d6 ....66d6 ...666d6 ...66d66 ..66d666 ..dd.dd.")};
    return all.at(is_reaching ? 1 : 0);
}

const Texture& ghost_art() {
    static const std::array all{
        mirrored_from(
            "........ ........ ........ ......77 .....777 .....777 ......77 ....7777 "
            "...77777 ...77777 ...7.777 .....777 .....777 .....77. .....77. .....77.")};
    return all[0];
}

Texture gate_art(int needs, int power, Color jewel) {
    static const Texture bars = mirrored_from(
        "55555555 50660006 50660006 50660006 5ddddddd 50660006 50660006 50660006 "
        "50660006 5ddddddd 50660006 50660006 50660006 50660006 50660006 50000000");
    constexpr int kMostJewels = 4;
    Texture gate = bars;
    for (int i = 0; i < needs && needs <= kMostJewels; ++i) {
        const int corner = 5 * gate.side() + gate.side() / 2 + 1 + 4 * i - 2 * needs;
        for (const int texel : {corner, corner + 1, corner + gate.side(), corner + gate.side() + 1}) {
            gate[texel] = static_cast<Texel>(i < power ? color::green : jewel);
        }
    }
    return gate;
}

Color ember_color(const Level& level, const Lamp& lamp) {
    const bool opens_gate = !lamp.wire.empty() && std::ranges::count(level.gates, lamp.wire, &Gate::wire) > 0;
    return opens_gate ? color::pink : color::blue;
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
            "......bb ....bbbb ...bb333 ..bb3777 ..b37777 ..b37777 ..b37777 ..b37777 "
            "..b37777 ..b37777 ..b37777 ..b37666 ..b37777 ..b36666 .bb77777 .b666666")};
    return all.at(is_open ? 1 : 0);
}

const Texture& flame_art(int frame) {
    static const std::array all{
        texture_from(
            ".......9........ .......99....... ......999....... ......9999...... "
            ".....99a99..9... .....99aa99.9... ....99aaa9999... ....9aaaaa999... "
            "...99aaaaaa99... ...99aa77aa99... ...9aa7777aa9... ...9aa7777aa9... "
            "...9aa7777aa9... ....9a7777a9.... ....99a77a99.... .....899998....."),
        texture_from(
            ".........9...... ........99...... ........999..... ...9...9999..... "
            "...9..99a99..... ...9999aa999.... ...999aaaa99.... ...99aaaaaa99... "
            "...99aaa7aa99... ...99aa77aa99... ...9aa7777aa9... ...9aa7777aa9... "
            "...9aa7777aa9... ....9a7777a9.... ....99a77a99.... .....899998.....")};
    return all.at(frame % 2);
}

Texture night_key_art(KeyColor color) {
    static const Texture blade = texture_from(
        "................ ................ ................ ................ "
        "................ ................ ................ .......777777777 "
        ".......777777777 ..........77..77 ..........77..77 ..........77..77 "
        "................ ................ ................ ................");
    // The bow is the emblem, so that keys differ in shape as well as in colour.
    static const std::array bows{
        texture_from("...77... ..7777.. .77..77. 77....77 77....77 .77..77. ..7777.. ...77..."),
        texture_from("...77... ..7777.. ..7777.. .77..77. .7....77 77....77 77777777 77777777"),
        texture_from("77777777 77777777 77....77 77....77 77....77 77....77 77777777 77777777"),
        texture_from("..7777.. ..7777.. 777..777 77....77 77....77 777..777 ..7777.. ..7777.."),
        texture_from("..7777.. .777777. 77....77 77....77 77....77 77....77 .777777. ..7777..")};
    Texture key = blade;
    const Texture& bow = bows.at(static_cast<int>(color));
    for (int i = 0; i < count(bow); ++i) key[(i / bow.side() + 4) * key.side() + i % bow.side()] = bow[i];
    std::ranges::replace(key, static_cast<Texel>(color::white), static_cast<Texel>(key_art(color).color));
    return key;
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
