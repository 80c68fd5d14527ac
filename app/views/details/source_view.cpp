#include "app/views/details/source_view.h"

#include <algorithm>
#include <utility>

#include "app/qt_strings.h"
#include "support/find_by_name.h"

namespace warpglass::views {
namespace {

/// Without a choice, it is of the file that has the hottest line.
CodeSide sideOf(const analysis::ResultSet& resultSet, analysis::PointId id,
                const std::optional<std::string>& chosenFile) {
    const RecordedPoint& point = resultSet[id];
    const std::vector<std::string>& sources = point.variant().sources;
    CodeSide side{.margin = point.measurement.onGpu ? marginOf(resultSet, id) : analysis::Margin()};
    side.file = chosenFile.value_or(side.margin.hottest().value_or(lines::SourcePlace()).file);
    if (!contains(sources, side.file)) side.file = sources.empty() ? "" : sources.front();
    side.title = resultSet.pointLabel(id) + " · " + side.file.substr(side.file.rfind('/') + 1);
    if (const Sources& files = point.header->descriptor.files; files.contains(side.file))
        side.text = files.at(side.file);
    return side;
}

}  // namespace

SourceView::SourceView(models::WorkbenchController& workbench)
    : workbench_(workbench), method_(new ElidedLabel("muted")), files_(makeMenuButton({})) {
    files_->setObjectName("sourceFiles");
    files_->setAccessibleName("File");
    connect(files_->menu(), &QMenu::aboutToShow, this, &SourceView::listFiles);
    setObjectName("sourceView");
    edit_->setObjectName("editVariant");
    edit_->setVisible(false);
    connect(edit_, &QAction::triggered, this, [this] {
        const std::shared_ptr<const RunHeader> header = point()->header;  // outlives a change of the selection
        workbench_.edit(header->descriptor, point()->variant());
    });

    auto* const heading = new QHBoxLayout;
    heading->addWidget(method_, 1);
    heading->addWidget(files_);
    heading->addWidget(makeButton(edit_));
    auto* const layout = spaced(new QVBoxLayout(this), {0, 4, 0, 0}, 4);
    layout->addLayout(heading);
    layout->addWidget(code_, 1);
}

const RecordedPoint* SourceView::point() const {
    return viewState_ && !viewState_->selection.empty() ? &(*viewState_->resultSet)[viewState_->selection.back()]
                                                        : nullptr;
}

void SourceView::setViewState(std::shared_ptr<const analysis::ViewState> viewState) {
    if (std::exchange(viewState_, std::move(viewState)) != viewState_ && isVisible()) refresh();
}

void SourceView::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void SourceView::refresh() {
    using Editing = models::WorkbenchController::Editing;
    const Variant* const variant = point() != nullptr ? &point()->variant() : nullptr;
    const std::string name = variant != nullptr ? variant->name : "";
    if (std::exchange(variant_, name) != name) chosenFile_.reset();
    method_->setText(variant != nullptr ? qt(variant->method) : "Select a point to read its variant's source.");
    const Editing editing =
        variant != nullptr ? workbench_.editingOf(point()->header->descriptor, *variant) : Editing::None;
    edit_->setText(editing == Editing::Own ? "Edit" : "Edit a copy");
    edit_->setVisible(editing != Editing::None);
    showFiles();
}

void SourceView::showFiles() {
    std::vector<CodeSide> sides;
    if (point() != nullptr) {
        const std::vector<analysis::PointId>& selection = viewState_->selection;
        if (selection.size() > 1)
            sides.push_back(sideOf(*viewState_->resultSet, selection[selection.size() - 2], chosenFile_));
        sides.push_back(sideOf(*viewState_->resultSet, selection.back(), chosenFile_));
    }
    shownFile_ = sides.empty() ? "" : sides.back().file;
    setMenuButtonText(*files_, "File: " + qt(shownFile_).section('/', -1));
    files_->setVisible(!shownFile_.empty());
    code_->setSides(std::move(sides));
}

void SourceView::listFiles() {
    files_->menu()->clear();
    for (const std::string& path : point()->variant().sources) {
        addChoice(*files_->menu(), qt(path).section('/', -1), path == shownFile_, [this, path] {
            chosenFile_ = path;
            showFiles();
        });
    }
}

void SourceView::goTo(const lines::SourcePlace& place) {
    refresh();
    chosenFile_ = place.file;
    showFiles();
    code_->goToLine(place.line);
}

}  // namespace warpglass::views
