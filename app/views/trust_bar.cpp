#include "app/views/trust_bar.h"

#include <QLocale>

#include "app/analysis/program_report.h"
#include "app/models/qt_text.h"
#include "app/views/theme.h"

namespace warpglass {

TrustBar::TrustBar(Session& session) : session_(session), origin_(new ElidedLabel("note")) {
    setSizeGripEnabled(false);
    setContentsMargins(14, 0, 14, 0);
    setAccessibleName("Trust");
    origin_->setObjectName("origin");
    addPermanentWidget(origin_);
    connect(&session.workspace(), &Workspace::sceneChanged, this, &TrustBar::refresh);
    connect(&session.workspace().trace(), &TraceModel::tablesChanged, this, &TrustBar::refresh);
}

void TrustBar::refresh() {
    const Scene* const scene = session_.workspace().scene().get();
    const RecordingPtr& program = session_.program().recording();
    const bool ofProgram = program && program->started();
    const std::vector<TrustItem> trust = ofProgram          ? programTrust(*program, session_.program().showsLive())
                                         : scene != nullptr ? scene->trust
                                                            : std::vector<TrustItem>();
    while (items_.size() < trust.size()) {
        addWidget(items_.emplace_back(new ElidedLabel("note")));
        items_.back()->setContentsMargins(0, 2, 16, 2);
    }
    for (std::size_t i = 0; i < items_.size(); ++i) {
        const TrustItem item = i < trust.size() ? trust[i] : TrustItem();
        const QString sheet = "color: " + Theme::current().colour(item.tone).name();
        items_[i]->setText(qt(item.text));
        items_[i]->setWhatsThis(plainTooltip(qt(item.detail)));
        items_[i]->setToolTip(items_[i]->whatsThis());
        if (items_[i]->styleSheet() != "QLabel {" + sheet + '}') items_[i]->setStyleSheet("QLabel {" + sheet + '}');
    }

    origin_->clear();
    const auto showOrigin = [this](const std::string& device, const std::string& time) {
        const QDateTime when = QDateTime::fromString(qt(time), Qt::ISODate).toLocalTime();
        QStringList known{qt(device), QLocale::c().toString(when, "d MMM yyyy HH:mm")};
        known.removeAll("");
        if (!known.isEmpty()) origin_->setText("Recorded on " + known.join(", "));
    };
    if (ofProgram) showOrigin(session_.workspace().trace().source().hardware, program->programHeader().startedAt);
    if (scene == nullptr || scene->selection.empty()) return;
    const RecordedPoint& point = (*scene->study)[scene->selection.front()];
    if (point.timed()) showOrigin(point.device, point.measuredAt);
}

}  // namespace warpglass
