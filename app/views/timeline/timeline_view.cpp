#include "app/views/timeline/timeline_view.h"

#include <cmath>
#include <utility>

#include <QContextMenuEvent>
#include <QScrollBar>
#include <QToolTip>
#include <QWheelEvent>

#include "app/qt_strings.h"
#include "app/views/common/widgets.h"
#include "app/views/timeline/lane_menu.h"
#include "profiling/table/units.h"

namespace warpglass::views {
namespace {

constexpr int leastLineHeight = 15;
constexpr int maxLineHeight = 32;
constexpr double zoomStep = 1.4;
constexpr double panStep = 0.12;
constexpr double wheelNotch = 120;

/// Returns the pointer's place in the layout's units.
QPointF pointOf(const QSinglePointEvent& event) {
    return event.position() / textScale();
}

}  // namespace

TimelineView::TimelineView(models::TraceModel& model) : model_(model) {
    setObjectName("timeline");
    setAccessibleName("Timeline");
    setAccessibleDescription("W and S zoom, A and D pan, F frames the selection, and Home shows all.");
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::WheelFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(TimelineLayout::rulerHeight + 2 * leastLineHeight);
    viewport()->setMouseTracking(true);
    connect(&model, &models::TraceModel::timelineChanged, this, &TimelineView::refresh);
    connect(&model, &models::TraceModel::restarted, this, [this] {
        view_ = spotlight_ = std::nullopt;
        selected_.reset();
        drag_.reset();
        draggedTrack_.reset();
        following_ = true;
        if (!model_.ofProgram()) return;
        lanes_ = {};
        verticalScrollBar()->setValue(0);
        showWork();
    });
    connect(&model, &models::TraceModel::wholeRead, this, &TimelineView::showWork);
    connect(&model, &models::TraceModel::matchFound, this, &TimelineView::goTo);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int lines) {
        layout_.setScroll(lines);
        tellSight();
    });
}

/// Opens a whole trace on the stretch that has its kernels, unless the user has moved already.
void TimelineView::showWork() {
    if (view_ || model_.source().live || model_.source().reading) return;
    if (const timeline::TimeSpan work = timeline::workingSpan(*model_.timeline()); work != whole()) {
        view_ = work;
        following_ = false;
    }
}

void TimelineView::tellSight() {
    if (layout_.chart().timeline != model_.timeline() || layout_.timeline().outline() == nullptr) return;
    timeline::Sight sight{view()};
    for (const std::size_t line : layout_.linesInSight())
        sight.processes.insert(layout_.timeline().tracks()[layout_.lines()[line].track].id.lane.process);
    model_.lookAt(std::move(sight));
}

analysis::Chart TimelineView::chart() const {
    return analysis::timelineChart(model_.source(), layout_.chart());
}

std::string TimelineView::selectionDetails() const {
    const timeline::Timeline& timeline = layout_.timeline();
    if (selected_ && timeline.eventCount() > 0) return selectedDetails_;
    const std::optional<timeline::TimeSpan>& range = layout_.chart().range;
    if (!range) return "";
    return "Selected range\n" + readableTime(static_cast<double>(range->durationNs())) + ", from " +
           timeline::spanLabel(timeline, *range);
}

void TimelineView::setLanes(timeline::LaneArrangement lanes) {
    lanes_ = std::move(lanes);
    refresh();
}

void TimelineView::setFitsAllLanes(bool fits) {
    fitsAllLanes_ = fits;
    refresh();
}

void TimelineView::refresh() {
    if (following_ && view_ && !drag_) view_ = {whole().endNs - view_->durationNs(), whole().endNs};
    const bool selecting = drag_ && drag_->moved && !drag_->pans;
    layout_.setChart({.timeline = model_.timeline(),
                      .highlights = model_.highlights(),
                      .ofExperiment = !model_.ofProgram(),
                      .view = view(),
                      .range = selecting ? drag_->range : model_.range(),
                      .spotlight = spotlight_,
                      .lanes = lanes_});
    constexpr int thinLineHeight = 2;
    layout_.setArea({QPoint(), viewport()->size() / textScale()}, fitsAllLanes_ ? thinLineHeight : leastLineHeight,
                    maxLineHeight);

    const int linesThatFit = std::max(layout_.lanes().height() / layout_.lineHeight(), 1);
    verticalScrollBar()->setPageStep(linesThatFit);
    verticalScrollBar()->setRange(0, std::max(static_cast<int>(layout_.lines().size()) - linesThatFit, 0));
    tellSight();
    if (const auto place = selected_ ? layout_.timeline().find(*selected_) : std::nullopt) {
        selectedDetails_ = timeline::blockDetails(layout_.timeline(), {place->track, place->row},
                                                  {place->position, 1, selected_->span});
        if (scrollsToSelected_) scrollToSelected();
    }
    viewport()->update();
    emit viewChanged();
}

void TimelineView::setView(timeline::TimeSpan view) {
    if (view == whole()) return showAll();
    view_ = view;
    following_ = false;
    refresh();
}

void TimelineView::showAll() {
    view_.reset();
    setFollowing(true);
}

void TimelineView::setFollowing(bool following) {
    following_ = following;
    if (!following) view_ = view();
    refresh();
}

void TimelineView::reveal(timeline::TimeSpan span) {
    spotlight_ = span;
    setView(timeline::framed(span, whole()));
}

void TimelineView::stepThroughHighlights(bool forward) {
    model_.step(selected_, forward);
}

void TimelineView::goTo(const timeline::EventKey& event) {
    selected_ = event;
    selectedDetails_.clear();
    scrollToSelected();
    constexpr double withNeighbours = 4;
    const timeline::TimeSpan span = event.span;
    setView(timeline::zoomed(timeline::framed(span, whole()), withNeighbours, span.startNs + span.durationNs() / 2,
                             whole()));
}

/// An event within a fold has no row yet. Its lane is brought into sight, which unfolds it.
void TimelineView::scrollToSelected() {
    const std::optional<timeline::Place> known = layout_.timeline().find(*selected_);
    const timeline::Place place = known.value_or(timeline::Place{layout_.timeline().trackNumberOf(selected_->track)});
    scrollsToSelected_ = false;
    if (!layout_.lineOf(place)) {
        lanes_.folded[selected_->track] = false;
        lanes_.hidden.erase(selected_->track);
        refresh();
    }
    if (const auto line = layout_.lineOf(place); line && *line >= layout_.pinnedCount()) {
        QScrollBar& bar = *verticalScrollBar();
        bar.setValue(static_cast<int>(*line) - (bar.pageStep() + static_cast<int>(layout_.pinnedCount())) / 2);
    }
    scrollsToSelected_ = !known;
}

std::optional<TimelineLayout::Hit> TimelineView::focus() const {
    if (auto hit = pointer_ && !drag_ ? layout_.hitAt(*pointer_) : std::nullopt) return hit;
    const timeline::Timeline& timeline = layout_.timeline();
    const std::optional<timeline::Place> place = selected_ ? timeline.find(*selected_) : std::nullopt;
    const std::optional<std::size_t> line = place ? layout_.lineOf(*place) : std::nullopt;
    if (!line) return std::nullopt;
    const timeline::EventRef& ref = timeline[*place];
    return TimelineLayout::Hit{*line,
                               {place->position, 1, selected_->span,
                                timeline::eventCategoryOf(timeline.batchOf(ref), timeline.operationOf(ref))}};
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.scale(textScale(), textScale());
    painter_.paint(painter, layout_, Theme::current(), focus());
}

void TimelineView::changeEvent(QEvent* event) {
    QAbstractScrollArea::changeEvent(event);
    if (event->type() == QEvent::FontChange) refresh();
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

bool TimelineView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        pointer_.reset();
        viewport()->update();
    }
    if (event->type() == QEvent::ContextMenu) {
        const auto* const request = static_cast<QContextMenuEvent*>(event);
        QMenu menu;
        if (const std::string kernel = kernelAt(QPointF(request->pos()) / textScale()); !kernel.empty()) {
            addCommand(menu, "explainEvent", "E&xplain This Kernel…", {},
                       [this, kernel] { emit explainWanted(kernel); });
            menu.addSeparator();
        }
        fillLaneMenu(menu, *this, layout_.lineAt(request->y() / textScale()));
        menu.addSeparator();
        menu.addActions(actions());
        menu.exec(request->globalPos());
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

/// Empty unless the point is on one launch of a program's kernel.
std::string TimelineView::kernelAt(QPointF point) const {
    const std::optional<TimelineLayout::Hit> hit = layout_.hitAt(point);
    if (!model_.ofProgram() || !hit || hit->block.isFolded()) return "";
    const timeline::Timeline& timeline = layout_.timeline();
    const timeline::EventRef& ref =
        timeline[{layout_.lines()[hit->line].track, layout_.lines()[hit->line].row, hit->block.first}];
    const Operation& operation = timeline.operationOf(ref);
    return operation.kind == EventKind::Kernel ? timeline.batchOf(ref)[operation.name] : "";
}

void TimelineView::zoom(double factor) {
    QToolTip::hideText();
    const double x = pointer_ ? pointer_->x() : layout_.lanes().center().x();
    setView(timeline::zoomed(view(), factor, layout_.scale().timeAt(x), whole()));
}

void TimelineView::frameSelection() {
    const std::optional<timeline::TimeSpan> subject = model_.range() ? model_.range()
                                                      : selected_    ? selected_->span
                                                                     : spotlight_;
    subject ? setView(timeline::framed(*subject, whole())) : showAll();
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    if (pointOf(*event).x() < layout_.lanes().left()) return QAbstractScrollArea::wheelEvent(event);
    pointer_ = pointOf(*event);
    const QPointF notches = QPointF(event->angleDelta()) / wheelNotch;
    if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(notches.x()) > std::abs(notches.y()))
        return setView(timeline::panned(view(), -panStep * (notches.x() + notches.y()), whole()));
    zoom(std::pow(zoomStep, -notches.y()));
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    if (event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) return event->ignore();
    switch (event->key()) {
    case Qt::Key_W: return zoom(1 / zoomStep);
    case Qt::Key_S: return zoom(zoomStep);
    case Qt::Key_A:
    case Qt::Key_Left: return setView(timeline::panned(view(), -panStep, whole()));
    case Qt::Key_D:
    case Qt::Key_Right: return setView(timeline::panned(view(), panStep, whole()));
    case Qt::Key_F: return frameSelection();
    case Qt::Key_Home: return showAll();
    case Qt::Key_Return:
    case Qt::Key_Enter: return stepThroughHighlights(!event->modifiers().testFlag(Qt::ShiftModifier));
    case Qt::Key_M: return model_.selectRange(view());
    case Qt::Key_Escape:
    case Qt::Key_Backspace: return click({-1, -1});
    default: QAbstractScrollArea::keyPressEvent(event);
    }
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::RightButton) return event->ignore();
    if (pointOf(*event).x() < layout_.lanes().left()) {
        if (const std::optional<std::size_t> line = layout_.lineAt(pointOf(*event).y()))
            draggedTrack_ = layout_.lines()[*line].track;
        return;
    }
    const bool pans = event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier) ||
                      pointOf(*event).y() < TimelineLayout::rulerHeight;
    drag_ = {pointOf(*event).x(), layout_.scale(), pans};
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    constexpr double leastDragPixels = 4;
    pointer_ = pointOf(*event);
    if (draggedTrack_) return viewport()->setCursor(Qt::SizeVerCursor);
    if (!drag_) {
        showTooltip(event->globalPosition().toPoint());
        viewport()->setCursor(pointer_->y() < TimelineLayout::rulerHeight ? Qt::OpenHandCursor : Qt::ArrowCursor);
        return viewport()->update();
    }
    auto& [fromX, scale, pans, moved, range] = *drag_;
    moved |= std::abs(pointer_->x() - fromX) >= leastDragPixels;
    if (!moved) return;
    if (pans) return setView(timeline::panned(scale.view, (fromX - pointer_->x()) / scale.width, whole()));
    // The view holds still under the pointer, even if the trace grows.
    if (model_.source().live) {
        view_ = scale.view;
        following_ = false;
    }
    range = {scale.timeAt(std::min(fromX, pointer_->x())), scale.timeAt(std::max(fromX, pointer_->x()))};
    refresh();
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event) {
    if (draggedTrack_) return releaseLabel(pointOf(*event));
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    if (!drag || drag->pans) return;
    if (!drag->moved || drag->range.durationNs() == 0) return click(pointOf(*event));
    selected_.reset();
    model_.selectRange(drag->range);
    refresh();
}

void TimelineView::releaseLabel(QPointF point) {
    const std::size_t track = *std::exchange(draggedTrack_, std::nullopt);
    const std::optional<std::size_t> line = layout_.lineAt(point.y());
    if (!line) return;
    if (const timeline::TimelineLine& target = layout_.lines()[*line]; target.track != track) {
        timeline::moveLane(lanes_, layout_.timeline(), layout_.lines(), track, target.track);
    } else if (target.foldable) {
        lanes_.folded[layout_.timeline().tracks()[track].id] = !target.folded;
    }
    refresh();
}

void TimelineView::showTooltip(QPoint onScreen) {
    constexpr qsizetype longestName = 600;
    QString text;
    const std::optional<std::size_t> line = layout_.lineAt(pointer_->y());
    if (const std::optional<TimelineLayout::Hit> hit = layout_.hitAt(*pointer_)) {
        text = qt(timeline::blockDetails(layout_.timeline(), layout_.lines()[hit->line], hit->block));
        if (const qsizetype end = text.indexOf('\n'); end > longestName)
            text.replace(longestName, end - longestName, "…");
        text += hit->block.isFolded()                                   ? "\nDouble-click to zoom in"
                : hit->block.category == timeline::EventCategory::Range ? "\nClick to sum the tables over it"
                                                                        : "";
    } else if (const auto* const gauge = layout_.gaugeAt(pointer_->y())) {
        const timeline::TimeSpan column{layout_.scale().timeAt(pointer_->x()),
                                        layout_.scale().timeAt(pointer_->x() + 1)};
        text = qt(timeline::gaugeDetails(gauge->id, layout_.timeline().gauges().at(gauge->id), column));
    } else if (line && pointer_->x() < layout_.lanes().left() && !layout_.lines()[*line].label.empty()) {
        text = qt(layout_.lines()[*line].label) + "\nDrag to move this lane. Right-click to pin or hide it";
    }
    QToolTip::showText(onScreen, plainTooltip(text), this);
}

/// A click on nothing clears the selection.
void TimelineView::click(QPointF point) {
    const std::optional<TimelineLayout::Hit> hit = layout_.hitAt(point);
    selected_.reset();
    scrollsToSelected_ = false;
    spotlight_.reset();
    if (!hit) model_.selectRange(std::nullopt);
    if (hit && hit->block.category == timeline::EventCategory::Range) model_.selectRange(hit->block.span);
    if (hit && !hit->block.isFolded()) {
        const timeline::TimelineLine& line = layout_.lines()[hit->line];
        selected_ = layout_.timeline().keyOf({line.track, line.row, hit->block.first});
    }
    refresh();
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event) {
    const std::optional<TimelineLayout::Hit> hit = layout_.hitAt(pointOf(*event));
    if (pointOf(*event).x() < layout_.lanes().left()) return mousePressEvent(event);
    if (!hit) return showAll();
    // A fold may fill the view already.
    constexpr double intoFold = 0.1;
    const timeline::TimeSpan closer = timeline::framed(hit->block.span, whole());
    hit->block.isFolded() && closer.durationNs() > view().durationNs() / 2 ? zoom(intoFold) : setView(closer);
}

}  // namespace warpglass::views
