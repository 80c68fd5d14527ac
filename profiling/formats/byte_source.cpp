#include "profiling/formats/byte_source.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fcntl.h>

#include <zlib.h>

#include "support/files.h"
#include "support/user_error.h"

namespace warpglass {

ByteSource::ByteSource(const std::filesystem::path& path) : file_(nullptr, gzclose) {
    FileHandle handle = FileHandle::open(path, O_RDONLY);
    std::error_code error;
    fileBytes_ = std::filesystem::file_size(path, error);
    if (error) throw UserError("Cannot read {}: {}", path.string(), error.message());
    file_.reset(gzdopen(handle.get(), "rb"));
    if (!file_) throw std::bad_alloc();
    handle.release();
}

std::size_t ByteSource::read(std::span<char> buffer) {
    // zlib gives nothing of a read that meets damage, so small reads save the most.
    constexpr std::size_t atOnce = std::size_t{64} << 10;
    std::size_t filled = 0;
    while (filled < buffer.size() && damage_.empty()) {
        const int count = gzread(file_.get(), buffer.data() + filled,
                                 static_cast<unsigned>(std::min(atOnce, buffer.size() - filled)));
        if (count > 0) {
            filled += count;
            continue;
        }
        int code = Z_OK;
        gzerror(file_.get(), &code);
        if (code == Z_OK) break;
        damage_ = code == Z_ERRNO       ? fmt::format("cannot be read: {}", std::strerror(errno))
                  : code == Z_BUF_ERROR ? "is cut off"
                                        : "is damaged: it does not unpack";
    }
    given_ += filled;
    if (given_ > freeInflatedBytes + mostInflation * gzoffset(file_.get())) {
        throw UserError(
            "unpacks to more than {} times its size, which no real trace does. If it is one, gunzip it first",
            mostInflation);
    }
    return filled;
}

bool ByteSource::isPacked() const {
    return gzdirect(file_.get()) == 0;
}

double ByteSource::share() const {
    return std::min(1.0, static_cast<double>(gzoffset(file_.get())) / static_cast<double>(fileBytes_ + 1));
}

}  // namespace warpglass
