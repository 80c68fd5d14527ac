#include "gpu/workbench/running/folder_trial.h"

#include <cmath>
#include <utility>

namespace warpglass::workbench {

FolderTrial::FolderTrial(const Workshop& workshop, FolderProblem& problem, Point point)
    : workshop_(workshop),
      problem_(problem),
      point_(std::move(point)),
      onGpu_(workshop.code.experiment.descriptor.variant(point_.variant).processor == Processor::Gpu),
      variant_(workshop.code, workshop.libraries,
               workshop.code.experiment.descriptor.variant(point_.variant).sources.front(), point_.settings) {
    for (const Argument& argument : workshop.code.spec.arguments)
        outputs_.emplace_back(argument.role == Role::In ? 0 : argument.bytesAt(point_.settings));
}

void FolderTrial::allocate() {
    const std::vector<Argument>& arguments = workshop_.code.spec.arguments;
    arrays_.clear();
    addresses_.assign(arguments.size(), nullptr);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!arguments[i].isArray()) continue;
        Array& array = arrays_.emplace_back(Array{arguments[i], i, arguments[i].typeAt(point_.settings).bytes,
                                                  onGpu_ ? workshop_.gpu->memory(arguments[i].pinned) : hostMemory()});
        const std::size_t bytes = arguments[i].bytesAt(point_.settings);
        array.memory =
            std::make_unique<GuardedArray>(array.space, bytes, underSanitizer ? 0 : GuardedArray::usualGuardBytes);
        addresses_[i] = array.memory->data();
    }
}

/// setUp follows the first upload, so that it can read the input.
void FolderTrial::upload() {
    for (Array& array : arrays_) {
        if (array.argument.role != Role::Out) array.memory->write(problem_.inputs()[array.index]);
    }
    if (!std::exchange(isSetUp_, true)) variant_.call(Call::SetUp, addresses_);
}

/// Reading an input's guard zone gives NaN, which spoils the result.
void FolderTrial::poison() {
    ++checks_;
    for (Array& array : arrays_) {
        array.memory->fillGuards(
            static_cast<std::byte>(array.argument.role == Role::In ? 0xFF : 0xA0 + array.index % 0x40));
        array.pristine.reset();
    }
}

void FolderTrial::rewind() {
    if (onGpu_) workshop_.gpu->synchronize();  // the last call may still be using pinned memory
    for (Array& array : arrays_) {
        constexpr std::byte notANumber{0xFF};
        const bool isInteger = array.argument.typeAt(point_.settings).isInteger();
        if (array.argument.role == Role::Out) array.memory->fill(isInteger ? integerPoisons[checks_ % 2] : notANumber);
        if (array.argument.role != Role::InOut) continue;
        if (!array.pristine) {
            array.pristine = std::make_unique<GuardedArray>(array.space, array.memory->size(), 0);
            array.pristine->write(problem_.inputs()[array.index]);
        }
        array.space.copy(array.memory->data(), array.pristine->data(), array.memory->size());
    }
}

std::vector<Phase> FolderTrial::phases() {
    return {{"run", [this] { variant_.call(Call::Main, addresses_); }}};
}

void FolderTrial::download() {
    for (const Array& array : arrays_) array.memory->read(outputs_[array.index]);
}

Verdict FolderTrial::check() {
    Verdict verdict = problem_.judge(outputs_, point_, *this);
    if (workshop_.code.spec.showsMemory && onGpu_) verdict.outputs[scratchOutput] = variant_.scratchBytes() / 1e6;
    for (const Array& array : arrays_) {
        std::string damage = array.memory->overrun(array.argument.name, array.elementBytes);
        if (damage.empty() && array.argument.role == Role::In)
            damage = array.memory->changeFrom(problem_.inputs()[array.index], array.argument.name, array.elementBytes);
        if (damage.empty()) continue;
        verdict.error = HUGE_VAL;
        verdict.reason = verdict.reason.empty() ? damage : damage + ". " + verdict.reason;
        break;
    }
    return verdict;
}

void FolderTrial::release() {
    if (std::exchange(isSetUp_, false)) variant_.call(Call::TearDown, addresses_);
    arrays_.clear();
}

}  // namespace warpglass::workbench
