#pragma once

#include <memory>

#include "gpu/harness/checks/guarded_array.h"
#include "gpu/workbench/running/compiled_unit.h"
#include "gpu/workbench/running/folder_problem.h"

namespace warpglass::workbench {

/// A user's variant at one point. Its arrays have guard zones, and its outputs are poisoned before every call, so a
/// timed call cannot be told from a checked one.
class FolderTrial final : public Trial {
public:
    FolderTrial(const Workshop& workshop, FolderProblem& problem, Point point);

    bool onGpu() const override { return onGpu_; }
    void allocate() override;
    void upload() override;
    void poison() override;
    void rewind() override;
    std::vector<Phase> phases() override;
    void download() override;
    Verdict check() override;
    void release() override;

private:
    struct Array {
        const Argument& argument;
        std::size_t index;  ///< among the arguments
        std::size_t elementBytes;
        MemorySpace& space;
        std::unique_ptr<GuardedArray> memory;
        std::unique_ptr<GuardedArray> pristine;  ///< of an inout array, to restore it from
    };

    Workshop workshop_;
    FolderProblem& problem_;
    Point point_;
    bool onGpu_;
    CompiledUnit variant_;
    std::vector<Array> arrays_;
    std::vector<std::byte*> addresses_;  ///< by argument
    HostArrays outputs_;
    bool isSetUp_ = false;
    int checks_ = 0;
};

}  // namespace warpglass::workbench
