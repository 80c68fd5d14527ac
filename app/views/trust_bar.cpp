#include "app/views/trust_bar.h"

#include <QDateTime>
#include <QLocale>

#include "app/analysis/program_report.h"
#include "app/models/qt_text.h"

namespace warpglass {

TrustBar::TrustBar(Session& session) : session_(session), row_(spaced(new QHBoxLayout, {0, 2, 16, 2}, 22)) {
    setSizeGripEnabled(false);
    setContentsMargins(14, 0, 14, 0);
    setAccessibleName("Trust");
    auto* const items = new QWidget;
    items->setObjectName("trust");
    items->setLayout(row_);
    addWidget(items);
    origin_->setObjectName("origin");
    addPermanentWidget(origin_);
    connect(&session.workspace(), &Workspace::sceneChanged, this, &TrustBar::refresh);
    connect(&session.workspace().trace(), &TraceModel::tablesChanged, this, &TrustBar::refresh);
}

void TrustBar::refresh() {
    const Scene* const scene = session_.workspace().scene().get();
    const RecordingPtr& program = session_.program().recording();
    origin_->clear();
    if (program && program->started()) {
        showItems(programTrust(*program, session_.program().showsLive()));
        return showOrigin(session_.workspace().trace().source().hardware, program->programHeader().startedAt);
    }
    if (scene == nullptr || scene->selection.empty()) return showItems({});
    showItems(scene->trust);
    const RecordedPoint& point = (*scene->study)[scene->selection.front()];
    if (point.timed()) showOrigin(point.device, point.measuredAt);
}

/// The labels are kept while a run goes on, so that a tooltip stays open.
void TrustBar::showItems(const std::vector<TrustItem>& trust) {
    while (items_.size() < trust.size()) row_->addWidget(items_.emplace_back(new ElidedLabel("note")));
    for (std::size_t i = 0; i < items_.size(); ++i) {
        QLabel& label = *items_[i];
        label.setVisible(i < trust.size());
        if (i >= trust.size()) continue;
        label.setText(qt(trust[i].text));
        label.setWhatsThis(plainTooltip(qt(trust[i].detail)));
        label.setToolTip(label.whatsThis());
        setTone(label, trust[i].tone);
    }
}

void TrustBar::showOrigin(const std::string& device, const std::string& isoTime) {
    const QDateTime when = QDateTime::fromString(qt(isoTime), Qt::ISODate).toLocalTime();
    QStringList known{qt(device), QLocale::c().toString(when, "d MMM yyyy HH:mm")};
    known.removeAll("");
    if (!known.isEmpty()) origin_->setText("Recorded on " + known.join(", "));
}

}  // namespace warpglass
