#include "app/views/form/parameter_form.h"

#include <algorithm>

#include <QAbstractItemView>

#include "app/qt_strings.h"
#include "app/views/help/glossary.h"
#include "gpu/harness/value_syntax.h"
#include "support/find_by_name.h"

namespace warpglass::views {
namespace {

/// What a field's list offers: all the values together, and then each alone.
QStringList offers(const std::vector<Value>& values) {
    QStringList texts;
    if (values.size() > 1) texts << qt(valuesToString(values));
    for (const Value& value : values) texts << qt(toString(value));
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

ParameterForm::ParameterForm(models::RequestModel& form, models::DemoPolicy& demo)
    : form_(form), demo_(demo), grid_(spaced(new QGridLayout(this), {4, 0, 0, 0}, 4)) {
    grid_->setColumnMinimumWidth(0, 70);
    grid_->setColumnStretch(1, 1);
    connect(&form, &models::RequestModel::replaced, this, &ParameterForm::offerValues);
    connect(&form, &models::RequestModel::changed, this, &ParameterForm::flagProblems);
    connect(&demo, &models::DemoPolicy::changed, this, &ParameterForm::offerValues);
    offerValues();
}

void ParameterForm::rebuild() {
    builtFor_ = form_.layoutKey();
    const Descriptor& descriptor = form_.experiment().descriptor;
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
    addRow("Preset", "preset", preset_)->setToolTip(plainTooltip(meaningOf("Preset")));
    for (const Preset& preset : descriptor.presets) {
        preset_->addItem(qt(preset.label), qt(preset.name));
        preset_->setItemData(preset_->count() - 1, plainTooltip(qt(preset.help)), Qt::ToolTipRole);
    }
    connect(preset_, &QComboBox::activated, this,
            [this] { demo_.choosePreset(preset_->currentData().toString().toStdString()); });

    for (const Parameter& parameter : descriptor.parameters) {
        auto* const input = new ValuesField;
        const Field field{addRow(qt(parameter.label), parameter.name, input), input, makeWrappingLabel("problem")};
        grid_->addWidget(field.problem, row++, 0, 1, 2);
        fields_[parameter.name] = field;
        const QString syntax = parameter.type == ValueType::Word ? "Put commas between several." : meaningOf("Sweep");
        input->setToolTip(plainTooltip(qt(parameter.help + ".\nIt takes " + allowedValues(parameter) + ". ") + syntax));
        field.label->setToolTip(input->toolTip());
        connect(input, &QComboBox::editTextChanged, this,
                [this, name = parameter.name](const QString& text) { form_.setValues(name, text.toStdString()); });
    }
}

void ParameterForm::offerValues() {
    if (builtFor_ != form_.layoutKey()) rebuild();
    const Descriptor& descriptor = form_.experiment().descriptor;
    preset_->setCurrentIndex(preset_->findData(qt(form_.request().preset)));
    for (const Parameter& parameter : descriptor.parameters) {
        const models::RecordingPtr recorded = demo_.offeredRecording();
        QStringList texts = offers(recorded ? recordedValues(*recorded, parameter.name) : parameter.choices);
        if (texts.isEmpty()) {
            for (const Preset& preset : descriptor.presets)
                texts << qt(presetRequest(descriptor, preset.name).values.at(parameter.name));
            texts.removeDuplicates();
        }

        ValuesField* const input = fields_.at(parameter.name).input;
        const QString typed = qt(form_.request().values.at(parameter.name));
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
    for (const auto& [name, field] : fields_) {
        const QString problem = qt(form_.problemWith(name));
        const bool shown = models::usesParameter(form_.experiment().descriptor, form_.request(), name) ||
                           form_.request().variants.empty() || !problem.isEmpty();
        field.label->setVisible(shown);
        field.input->setVisible(shown);
        field.problem->setText(problem);
        field.problem->setVisible(!problem.isEmpty());
        setStyleProperty(*field.input, "invalid", !problem.isEmpty());
    }
}

}  // namespace warpglass::views
