#include "app/worker/compile/disassembly.h"

#include "app/worker/compile/build_cache.h"
#include "app/worker/compile/toolchain.h"

namespace warpglass::worker {

void keepAssembly(const std::filesystem::path& folder, const std::filesystem::path& cached) {
    std::error_code ignored;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder, ignored)) {
        const std::string extension = file.extension();
        if ((extension == ".ptx" || extension == ".cubin") &&
            file.filename().string().find("_dlink") == std::string::npos)
            std::filesystem::rename(file, cached.string() + extension, ignored);
    }
}

void addAssembly(std::filesystem::path library, BuildReport& report) {
    report.ptx = lines::ptxListing(contentIfAny(library.replace_extension(".ptx")), report.file);
    const lines::LineTable table(contentIfAny(library.replace_extension(".cubin")));
    const std::filesystem::path program = firstProgram({findNvcc().replace_filename("nvdisasm"), "nvdisasm"});
    if (program.empty()) {
        report.sassProblem =
            "SASS needs nvdisasm, which is not beside nvcc or on PATH. It comes with the CUDA Toolkit, and "
            "as cuda-nvdisasm from conda-forge";
        return;
    }
    report.sass =
        lines::sassListing(outputOf({program, "-c", library.replace_extension(".cubin")}), table, report.file);
    if (report.sass.empty()) report.sassProblem = "nvdisasm found no machine code in this file";
}

}  // namespace warpglass::worker
