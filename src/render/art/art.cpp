#include "halflight/render/art/art.hpp"

#include "halflight/base/random.hpp"

namespace halflight {

// clang-format off
const KeyArt& key_art(KeyColor color) {
    static const std::array<KeyArt, kKeyColorNames.size()> all{{
        {color::yellow, Emblem::diamond,
         texture_from("...aa... ..aaaa.. .aabbaa. aabbbbaa aabbbbaa .aabbaa. ..aaaa.. ...aa..."), {}},
        {color::red, Emblem::triangle,
         texture_from("...88... ...88... ..8888.. ..8778.. .887788. .877778. 88888888 88888888"),
         texture_from("88888888 88888888 88877888 88877888 88777788 87777778 88888888 88888888")},
        {color::blue, Emblem::square,
         texture_from("........ .cccccc. .cccccc. .cc77cc. .cc77cc. .cccccc. .cccccc. ........"),
         texture_from("cccccccc cccccccc cc7777cc cc7777cc cc7777cc cc7777cc cccccccc cccccccc")},
        {color::green, Emblem::cross,
         texture_from("...bb... ...bb... ...bb... bbb77bbb bbb77bbb ...bb... ...bb... ...bb..."),
         texture_from("bbbbbbbb bbb77bbb bbb77bbb b777777b b777777b bbb77bbb bbb77bbb bbbbbbbb")},
        {color::yellow, Emblem::ring,
         texture_from("..aaaa.. .aaaaaa. aa9..9aa aa....aa aa....aa aa9..9aa .aaaaaa. ..aaaa.."),
         texture_from("aaaaaaaa aaa00aaa aa0aa0aa a0aaaa0a a0aaaa0a aa0aa0aa aaa00aaa aaaaaaaa")},
    }};
    return all[static_cast<int>(color)];
}

const Texture& exit_art() {
    static const Texture art = texture_from("..bbbb.. .b3333b. b33bb33b b3bbbb3b b3bbbb3b b33bb33b .b3333b. ..bbbb..");
    return art;
}

const Texture& torch_art() {
    static const Texture art = texture_from("....a... ...aa... ..9a79.. ..9779.. ...88... ...44... ...44... ...44...");
    return art;
}
// clang-format on

Texture cracked(Texture texture, double wear, Color crack) {
    // The digit tells how early each part of the crack appears.
    static const Texture cracks =
        texture_from("........ ....4... ...3.... ....2... ...0.3.. ....0... ...1.2.. ..4.....");
    const int side = texture.side();
    for (int i = 0; i < count(texture); ++i) {
        const Texel due = cracks.at(i % side * cracks.side() / side, i / side * cracks.side() / side);
        if (texture[i] != kClear && due != kClear && due <= wear * 5) texture[i] = static_cast<Texel>(crack);
    }
    return texture;
}

Texture struck(Texture texture) {
    // A jolt and a spark. Lighting all of a prop that fills the view would flash the whole screen at every strike.
    texture = cracked(texture, 0.6, color::white);
    const int side = texture.side();
    const int jolt = side / kTextureSize;
    for (int row = 0; row < side - 2 * jolt; ++row) {
        Texel* first = &texture[row * side];
        std::shift_right(first, first + side, jolt);
        std::fill_n(first, jolt, kClear);
    }
    return texture;
}

Texture crumbled(const Texture& texture, double progress) {
    const int side = texture.side();
    Texture pieces(side);
    pieces.fill(kClear);
    for (int i = 0; i < count(texture); ++i) {
        if (texture[i] == kClear || noise(0, i) < 0.3 + 0.6 * progress) continue;
        const int row = std::min(side - 1, i / side + static_cast<int>(progress * progress * side));
        pieces[row * side + i % side] = texture[i];
    }
    return pieces;
}

} // namespace halflight
