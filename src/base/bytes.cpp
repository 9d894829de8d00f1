#include "halflight/base/bytes.hpp"

#include <sodium.h>

#include <stdexcept>

namespace halflight {
namespace {

/// libsodium asks for this before any other call.
void start_sodium() {
    static const int status = sodium_init();
    if (status < 0) throw std::runtime_error("libsodium cannot start");
}

const unsigned char* as_input(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

unsigned char* as_output(std::string& bytes) {
    return reinterpret_cast<unsigned char*>(bytes.data());
}

} // namespace

std::string to_base64(std::string_view bytes) {
    start_sodium();
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), as_input(bytes), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
    text.pop_back(); // The NUL.
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    start_sodium();
    std::string bytes(text.size(), '\0');
    std::size_t size = 0;
    if (sodium_base642bin(as_output(bytes), bytes.size(), text.data(), text.size(), " \t\r\n", &size, nullptr,
                          sodium_base64_VARIANT_ORIGINAL) != 0) {
        return std::nullopt;
    }
    bytes.resize(size);
    return bytes;
}

std::string to_hex(std::string_view bytes) {
    start_sodium();
    std::string text(2 * bytes.size() + 1, '\0');
    sodium_bin2hex(text.data(), text.size(), as_input(bytes), bytes.size());
    text.pop_back();
    return text;
}

std::string sha256(std::string_view bytes) {
    start_sodium();
    std::string digest(crypto_hash_sha256_BYTES, '\0');
    crypto_hash_sha256(as_output(digest), as_input(bytes), bytes.size());
    return digest;
}

} // namespace halflight
