#include "app/views/program/capture_fields.h"

#include <QFormLayout>

#include "app/views/common/widgets.h"

namespace warpglass::views {

CaptureFields::CaptureFields(models::ProgramRun& program) : program_(program) {
    auto* const form = spaced(new QFormLayout(this), {4, 0, 0, 0}, 4);
    const auto add = [&](const char* name, const QString& label, QWidget* field, const QString& tip) {
        field->setObjectName(name);
        field->setToolTip(tip);
        label.isEmpty() ? form->addRow(field) : form->addRow(label, field);
    };
    add("delay", "Delay", delay_, "Recording begins this long after the first CUDA call.");
    add("duration", "Duration", duration_, "Recording ends after this long, and the program runs on.");
    add("captureRange", "Range", range_, "Records only inside the NVTX ranges of this name.");
    add("startPaused", "", paused_, "Records nothing until you press Resume, or the program calls cudaProfilerStart.");
    add("gpuMetrics", "", gpuMetrics_, "Adds lanes for the multiprocessors, DRAM and PCIe to the timeline.");
    add("programCounters", "", counters_,
        "Replays a few launches of each kernel for its counters, in place of tracing.");
    add("kernelPattern", "Kernels", kernel_, "A regular expression. Only the kernels whose names match are explained.");

    delay_->setSpecialValueText("None");
    duration_->setSpecialValueText("To the end");
    range_->setPlaceholderText("All of the run");
    kernel_->setPlaceholderText("All");
    for (QDoubleSpinBox* box : {delay_, duration_}) {
        box->setRange(0, 1e6);
        box->setSuffix(" s");
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        connect(box, &QDoubleSpinBox::valueChanged, this, &CaptureFields::changeForm);
    }
    for (QLineEdit* field : {range_, kernel_})
        connect(field, &QLineEdit::textChanged, this, &CaptureFields::changeForm);
    for (QCheckBox* box : {paused_, gpuMetrics_, counters_})
        connect(box, &QCheckBox::toggled, this, &CaptureFields::changeForm);
    kernel_->setEnabled(false);
}

void CaptureFields::changeForm() {
    const bool counters = counters_->isChecked();
    kernel_->setEnabled(counters);
    gpuMetrics_->setEnabled(!counters);
    models::ProgramForm form = program_.form();
    form.capture = {.delaySeconds = delay_->value(),
                    .durationSeconds = duration_->value(),
                    .range = range_->text().trimmed().toStdString(),
                    .paused = paused_->isChecked(),
                    .gpuMetrics = gpuMetrics_->isChecked() && !counters,
                    .counters = counters,
                    .kernel = counters ? kernel_->text().toStdString() : ""};
    program_.setForm(std::move(form));
}

}  // namespace warpglass::views
