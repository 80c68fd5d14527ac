#include "app/models/workbench/code_insight.h"

#include <algorithm>

#include "gpu/harness/value_syntax.h"
#include "support/find_by_name.h"

namespace warpglass::models {
namespace {

bool isOfFirstValues(const BuildReport& build, const Descriptor& descriptor, const Request& request) {
    return std::ranges::all_of(build.settings, [&](const auto& setting) {
        const auto typed = request.values.find(setting.first);
        return typed == request.values.end() ||
               parseValues(descriptor.parameter(setting.first), typed->second).front() == setting.second;
    });
}

}  // namespace

CodeInsight::CodeInsight(WorkbenchController& workbench, RequestModel& form, ResultsModel& results, RunController& runs)
    : workbench_(workbench), form_(form), results_(results), runs_(runs) {
    connect(&form, &RequestModel::changed, this, &CodeInsight::optionsChanged);
    connect(&results, &ResultsModel::viewStateChanged, this, &CodeInsight::findMargin);
    connect(&runs.targets().connection(), &WorkerConnection::finished, this, &CodeInsight::takeAssembly);
    connect(&workbench.file(), &EditedFile::saved, this, &CodeInsight::assemblyChanged);
    // These wait for the editor to take the new text.
    const auto startAfresh = [this] {
        margin_ = {};
        assembly_.reset();
        askedFor_.reset();
        emit marginChanged();
        emit assemblyChanged();
        findMargin();
        fetchAssembly();
    };
    connect(&workbench.file(), &EditedFile::opened, this, startAfresh, Qt::QueuedConnection);
    connect(&workbench.file(), &EditedFile::textReplaced, this, startAfresh, Qt::QueuedConnection);
}

void CodeInsight::setProfilesLines(bool on) {
    Request request = form_.request();
    if (std::exchange(request.options.lines, on) != on) form_.replace(form_.experiment(), request);
}

/// Takes a point that was measured with the file's present text: a selected one, or one at the focus, or the last.
void CodeInsight::findMargin() {
    const std::shared_ptr<const analysis::ViewState> viewState = results_.viewState();
    if (!viewState || !workbench_.isOpen()) return;
    const analysis::ResultSet& resultSet = *viewState->resultSet;
    const std::string file = workbench_.file().path().filename();
    std::vector<analysis::PointId> candidates = viewState->selection;
    std::ranges::copy(pointsAt(resultSet, viewState->slice.focus), std::back_inserter(candidates));
    candidates.insert(candidates.end(), resultSet.points().rbegin(), resultSet.points().rend());
    const auto found = std::ranges::find_if(candidates, [&](analysis::PointId id) {
        const RecordedPoint& point = resultSet[id];
        const Sources& files = point.header->descriptor.files;
        return point.timed() && contains(point.variant().sources, file) && files.contains(file) &&
               files.at(file) == workbench_.file().text();
    });
    if (found == candidates.end()) return;
    const RecordedPoint& point = resultSet[*found];
    margin_ = point.header->request.options.lines || point.lines ? marginOf(resultSet, *found) : analysis::Margin();
    emit marginChanged();
}

void CodeInsight::setAssemblyWanted(bool wanted) {
    assemblyWanted_ = wanted;
    fetchAssembly();
}

void CodeInsight::fetchAssembly() {
    const EditedFile& file = workbench_.file();
    if (!assemblyWanted_ || !workbench_.canRun() || assemblyIsCurrent() || askedFor_ == file.text()) return;
    const Variant* const variant = workbench::variantOfFile(form_.experiment().descriptor, file.path().filename());
    if (variant == nullptr || variant->processor != Processor::Gpu) return;
    askedFor_ = file.text();
    runs_.compile({variant->name}, true);
}

void CodeInsight::takeAssembly(const RecordingPtr& recording) {
    const std::string file = workbench_.file().path().filename();
    for (const auto& build : recording->builds()) {
        if (build->file != file || build->ptx.empty() || !recording->descriptor().files.contains(file)) continue;
        assembly_ = build;
        assemblyText_ = recording->descriptor().files.at(file);
        if (isOfFirstValues(*build, recording->descriptor(), recording->header().request)) break;
    }
    emit assemblyChanged();
    QMetaObject::invokeMethod(this, &CodeInsight::fetchAssembly, Qt::QueuedConnection);
}

}  // namespace warpglass::models
