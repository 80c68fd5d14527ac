#include "app/views/lessons/what_if_bar.h"

#include <algorithm>

#include <QLineEdit>

#include "app/models/execution/request_model.h"
#include "app/qt_strings.h"
#include "app/views/common/widgets.h"
#include "app/views/lessons/prose.h"

namespace warpglass::views {

WhatIfBar::WhatIfBar(models::Presentation& presentation) : presentation_(presentation), row_(new QHBoxLayout(this)) {
    setObjectName("whatIf");
    connect(&presentation, &models::Presentation::changed, this, &WhatIfBar::refresh);
    rebuild();
}

void WhatIfBar::setScale(double scale) {
    const auto pixels = [scale](double units) { return qRound(units * scale); };
    setFixedHeight(pixels(50));
    spaced(row_, {pixels(48), 0, pixels(48), pixels(6)}, pixels(8));
    setStyleSheet(QString("* { font-size: %1px; } QComboBox::down-arrow { width: %2px; height: %2px; }"
                          "QComboBox::drop-down { width: %3px; }")
                      .arg(pixels(Prose::smallestPixels))
                      .arg(pixels(12))
                      .arg(pixels(24)));
}

void WhatIfBar::refresh() {
    if (presentation_.step() != step_ || (step_ && presentation_.runs().goesLive() != wasLive_)) return rebuild();
    if (!step_ || shown_ == presentation_.runs()[*step_].request) return;
    shown_ = presentation_.runs()[*step_].request;
    for (const auto& [name, field] : fields_) {
        field->clear();
        field->addItems(offers(presentation_.deck().steps[*step_].descriptor->parameter(name)));
        field->showText(qt(shown_.values.at(name)));
    }
}

void WhatIfBar::rebuild() {
    clearLayout(*row_);
    fields_.clear();
    step_ = presentation_.step();
    if (!step_) {
        row_->addWidget(makeLabel("→ next      ← back      B  blank      Esc  leave", "muted"));
        return;
    }
    const Request& request = presentation_.runs()[*step_].request;
    const Descriptor& descriptor = *presentation_.deck().steps[*step_].descriptor;
    const bool takesAnyValue = presentation_.runs().goesLive() || !lessons::needsGpu(descriptor, request);
    row_->addWidget(makeLabel("What if", "title"));
    shown_ = request;
    for (const Parameter& parameter : descriptor.parameters) {
        if (models::usesParameter(descriptor, request, parameter.name) &&
            (takesAnyValue || offers(parameter).size() > 1))
            addField(parameter);
    }
    if (fields_.empty()) row_->addWidget(makeLabel("… needs a GPU here: no other value was recorded", "muted"));
    wasLive_ = presentation_.runs().goesLive();
    // Four fields fill the row. Fewer leave room for the hint.
    const int spare = std::max(0, 4 - static_cast<int>(fields_.size())) * 10;
    if (fields_.empty() || spare == 0) {
        row_->addStretch(spare);
    } else {
        QLabel* const hint = makeLabel("Tab  change a parameter", "muted");
        hint->setObjectName("tabHint");
        hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        row_->addWidget(hint, spare);
    }
    shown_ = {};
    refresh();
}

void WhatIfBar::addField(const Parameter& parameter) {
    ValuesField* const field = fields_[parameter.name] = new ValuesField;
    field->setObjectName(qt(parameter.name));
    field->setAccessibleName(qt(parameter.label));
    field->setToolTip(plainTooltip(qt(parameter.help)));
    const auto applyThis = [this, name = parameter.name] { apply(name); };
    connect(field->lineEdit(), &QLineEdit::returnPressed, this, applyThis);
    connect(field, &QComboBox::activated, this, applyThis, Qt::QueuedConnection);

    // Each field gets a share of the row by the length of its value.
    const std::string& typed = presentation_.deck().steps[*step_].request.values.at(parameter.name);
    row_->addWidget(makeLabel("  " + qt(spokenName(parameter)), "muted"));
    row_->addWidget(field, 4 + static_cast<int>(std::clamp<std::size_t>(typed.size(), 3, 16)));
}

void WhatIfBar::apply(const std::string& parameter) {
    const auto field = fields_.find(parameter);
    if (field == fields_.end()) return;
    if (!presentation_.runs().setValues(*step_, parameter, field->second->currentText().trimmed().toStdString())) {
        // A value that was refused must not stand under another value's results.
        shown_ = {};
        refresh();
    }
    window()->setFocus();
}

/// The lesson's own value, to go back to, and then those that need no GPU.
QStringList WhatIfBar::offers(const Parameter& parameter) const {
    const models::SlideDeck& deck = presentation_.deck();
    QStringList texts{qt(deck.steps[*step_].request.values.at(parameter.name))};
    for (const Value& value : deck.recorded.valuesFor(*deck.steps[*step_].descriptor, shown_, parameter.name))
        texts << qt(toString(value));
    for (const Value& value : parameter.choices) {
        if (presentation_.runs().goesLive()) texts << qt(toString(value));
    }
    texts.removeDuplicates();
    return texts;
}

}  // namespace warpglass::views
