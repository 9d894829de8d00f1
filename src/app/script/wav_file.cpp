#include "halflight/app/script/wav_file.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <sndfile.h>

namespace halflight {
namespace {

/// libsndfile is loaded on first use. Linked, it would bring all its codecs into every game and every hosted player.
template <class Function>
Function* sndfile(const char* name) {
    static void* const library = dlopen(HALFLIGHT_SNDFILE, RTLD_NOW);
    void* const function = library == nullptr ? nullptr : dlsym(library, name);
    if (function == nullptr) throw UserError("--wav needs libsndfile, and cannot load " HALFLIGHT_SNDFILE);
    return reinterpret_cast<Function*>(function);
}

const char* last_error(SNDFILE* file) {
    return sndfile<decltype(sf_strerror)>("sf_strerror")(file);
}

} // namespace

WavFile::WavFile(Path path) : path_(std::move(path)), file_(nullptr, sndfile<decltype(sf_close)>("sf_close")) {
    SF_INFO format{.samplerate = kSampleRate, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    file_.reset(sndfile<decltype(sf_open)>("sf_open")(path_.c_str(), SFM_WRITE, &format));
    if (!file_) throw error(last_error(nullptr));
}

UserError WavFile::error(std::string_view reason) const {
    return UserError{fmt::format("cannot write {}: {}", path_.string(), reason)};
}

void WavFile::write(const TickOfSound& sound) {
    constexpr Ticks kLongest = 12 * 3600 * kTicksPerSecond; // Its sizes have 32 bits.
    if (++ticks_ > kLongest) throw error("a WAV file holds at most 12 hours");
    static auto* const write_samples = sndfile<decltype(sf_write_short)>("sf_write_short");
    if (write_samples(file_.get(), sound.data(), count(sound)) != count(sound)) throw error(last_error(file_.get()));
}

void WavFile::close() {
    const int code = file_.get_deleter()(file_.release());
    if (code != 0) throw error(sndfile<decltype(sf_error_number)>("sf_error_number")(code));
}

} // namespace halflight
