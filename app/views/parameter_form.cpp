#include "app/views/parameter_form.h"

#include <algorithm>

#include <QAbstractItemView>
#include <QStyle>

#include "app/models/qt_text.h"
#include "gpu/harness/value_syntax.h"
#include "support/lookup.h"

namespace warpglass {
namespace {

/// What a field's list offers: all the values together, and then each alone.
QStringList offers(const std::vector<Value>& values) {
    QStringList texts;
    if (values.size() > 1) texts << qt(spellValues(values));
    for (const Value& value : values) texts << qt(spell(value));
    return texts;
}

std::vector<Value> recordedValues(const Recording& recording, const std::string& parameter) {
    std::vector<Value> values;
    for (const auto& point : recording.points()) {
        const auto found = point->point.settings.find(parameter);
        if (found != point->point.settings.end() && !contains(values, found->second)) values.push_back(found->second);
    }
    return values;
}

}  // namespace

ParameterForm::ParameterForm(Session& session)
    : session_(session), grid_(spaced(new QGridLayout(this), {4, 0, 0, 0}, 4)) {
    grid_->setColumnMinimumWidth(0, 70);
    grid_->setColumnStretch(1, 1);
    connect(&session.draft(), &Draft::replaced, this, &ParameterForm::offerValues);
    connect(&session.draft(), &Draft::changed, this, &ParameterForm::flagProblems);
    connect(&session, &Session::stateChanged, this, &ParameterForm::offerValues);
    offerValues();
}

void ParameterForm::rebuild() {
    builtFor_ = &session_.draft().experiment();
    const Descriptor& descriptor = builtFor_->descriptor;
    clearLayout(*grid_);
    fields_.clear();
    int row = 0;
    const auto addRow = [&](const QString& text, const std::string& name, QComboBox* input) {
        QLabel* const label = makeLabel(text);
        label->setBuddy(input);
        input->setObjectName(qt(name));
        input->setAccessibleName(text);
        grid_->addWidget(label, row, 0);
        grid_->addWidget(input, row++, 1);
        return label;
    };

    preset_ = new FormField<QComboBox>;
    addRow("Preset", "preset", preset_);
    for (const Preset& preset : descriptor.presets) {
        preset_->addItem(qt(preset.label), qt(preset.name));
        preset_->setItemData(preset_->count() - 1, plainTooltip(qt(preset.help)), Qt::ToolTipRole);
    }
    connect(preset_, &QComboBox::activated, this,
            [this] { session_.choosePreset(preset_->currentData().toString().toStdString()); });

    for (const Parameter& parameter : descriptor.parameters) {
        auto* const input = new ValuesField;
        const Field field{addRow(qt(parameter.label), parameter.name, input), input, makeWrappingLabel("problem")};
        grid_->addWidget(field.problem, row++, 0, 1, 2);
        fields_[parameter.name] = field;
        const char* const syntax = parameter.type == ValueType::Word
                                       ? "Put commas between several."
                                       : "For several, write 128,512 or 2..32:2 or 1k..1M:x10.";
        input->setToolTip(plainTooltip(qt(parameter.help + ".\nIt takes " + allowedValues(parameter) + ". " + syntax)));
        connect(input, &QComboBox::editTextChanged, this, [this, name = parameter.name](const QString& text) {
            session_.draft().setValues(name, text.toStdString());
        });
    }
}

void ParameterForm::offerValues() {
    const Draft& draft = session_.draft();
    if (builtFor_ != &draft.experiment()) rebuild();
    const Descriptor& descriptor = builtFor_->descriptor;
    preset_->setCurrentIndex(preset_->findData(qt(draft.request().preset)));
    for (const Parameter& parameter : descriptor.parameters) {
        QStringList texts = offers(session_.formPicksRecordedValues() && session_.shown()
                                       ? recordedValues(*session_.shown(), parameter.name)
                                       : parameter.choices);
        if (texts.isEmpty()) {
            for (const Preset& preset : descriptor.presets)
                texts << qt(presetRequest(descriptor, preset.name).values.at(parameter.name));
            texts.removeDuplicates();
        }

        ValuesField* const input = fields_.at(parameter.name).input;
        const QString typed = qt(draft.request().values.at(parameter.name));
        const QSignalBlocker quiet(input);
        if (input->property("offers") != texts) {
            input->setProperty("offers", texts);
            input->clear();
            input->addItems(texts);
            input->view()->setMinimumWidth(std::min(input->view()->sizeHintForColumn(0) + 24, 400));
        }
        if (input->currentText() != typed || !input->hasFocus()) input->showText(typed);
    }
    flagProblems();
}

/// A parameter that no ticked variant uses is hidden, unless something is wrong with it.
void ParameterForm::flagProblems() {
    const Draft& draft = session_.draft();
    for (const auto& [name, field] : fields_) {
        const QString problem = qt(draft.problemWith(name));
        const bool shown = usesParameter(builtFor_->descriptor, draft.request(), name) ||
                           draft.request().variants.empty() || !problem.isEmpty();
        field.label->setVisible(shown);
        field.input->setVisible(shown);
        field.problem->setText(problem);
        field.problem->setVisible(!problem.isEmpty());
        field.input->setProperty("invalid", !problem.isEmpty());
        field.input->style()->polish(field.input);
    }
}

}  // namespace warpglass
