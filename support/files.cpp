#include "support/files.h"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

#include "support/user_error.h"

namespace warpglass {
namespace {

[[noreturn]] void throwErrno() {
    throw std::system_error(errno, std::generic_category());
}

}  // namespace

FileHandle& FileHandle::operator=(FileHandle&& other) noexcept {
    const FileHandle replaced(std::exchange(descriptor_, std::exchange(other.descriptor_, -1)));
    return *this;
}

FileHandle::~FileHandle() {
    if (descriptor_ >= 0) close(descriptor_);
}

FileHandle FileHandle::open(const std::filesystem::path& path, int flags) {
    FileHandle file(::open(path.c_str(), flags | O_CLOEXEC, 0666));
    if (!file) {
        throw UserError("Cannot {} {}: {}", flags == O_RDONLY ? "read" : "write", path.string(), std::strerror(errno));
    }
    return file;
}

bool FileHandle::readable() const {
    pollfd stream{descriptor_, POLLIN, 0};
    return poll(&stream, 1, 0) > 0;
}

std::string FileHandle::readSome() const {
    std::string bytes(std::size_t{1} << 16, '\0');
    const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor_, bytes.data(), bytes.size()));
    if (count < 0) throwErrno();
    bytes.resize(count);
    return bytes;
}

void FileHandle::writeAll(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = TEMP_FAILURE_RETRY(write(descriptor_, bytes.data(), bytes.size()));
        if (count < 0) throwErrno();
        bytes.remove_prefix(count);
    }
}

PrivateFolder::PrivateFolder(const std::filesystem::path& parent) {
    std::string name = parent / "warpglass-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
        throw UserError("Cannot make a folder in {}: {}", parent.string(), std::strerror(errno));
    path_ = name;
}

PrivateFolder::~PrivateFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void writeWholeFile(const std::filesystem::path& path, std::string_view bytes) {
    writeWholeFile(path, [&](const FileHandle& draft, const std::filesystem::path&) { draft.writeAll(bytes); });
}

void writeWholeFile(const std::filesystem::path& path,
                    const std::function<void(const FileHandle&, const std::filesystem::path&)>& write) {
    // The rename would put a file in the place of a device or a pipe.
    if (std::error_code ignored; std::filesystem::is_other(path, ignored))
        throw UserError("Cannot write {}: it is not a regular file", path.string());
    // A link stays a link, and the file that it leads to is replaced.
    std::error_code missing;
    const std::filesystem::path existing = std::filesystem::canonical(path, missing);
    const std::filesystem::path& target = missing ? path : existing;
    const std::filesystem::path draft = target.parent_path() / fmt::format(".warpglass-{}.part", gettid());
    try {
        const FileHandle file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
        if (!file) throwErrno();
        write(file, draft);
        if (fsync(file.get()) != 0) throwErrno();
        // Some file systems have no permissions to keep.
        if (struct stat old{}; stat(target.c_str(), &old) == 0) fchmod(file.get(), old.st_mode & ACCESSPERMS);
        std::filesystem::rename(draft, target);
    } catch (const std::system_error& error) {
        unlink(draft.c_str());
        throw UserError("Cannot write {}: {}", path.string(), error.code().message());
    } catch (...) {
        unlink(draft.c_str());
        throw;
    }
}

void makeFolders(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) throw UserError("Cannot make the folder {}: {}", path.string(), error.message());
}

std::filesystem::path programFolder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

}  // namespace warpglass
