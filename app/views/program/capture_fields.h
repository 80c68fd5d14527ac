#pragma once

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QLineEdit>

#include "app/models/execution/program_run.h"
#include "app/views/common/form_fields.h"

namespace warpglass::views {

/// What to record of a program, and when.
class CaptureFields final : public QWidget {
public:
    explicit CaptureFields(models::ProgramRun& program);

private:
    void changeForm();

    models::ProgramRun& program_;
    QDoubleSpinBox* delay_ = new DecimalField;
    QDoubleSpinBox* duration_ = new DecimalField;
    QLineEdit* range_ = new QLineEdit;
    QCheckBox* paused_ = new QCheckBox("Start paused");
    QCheckBox* gpuMetrics_ = new QCheckBox("Sample GPU metrics");
    QCheckBox* counters_ = new QCheckBox("Explain the kernels");
    QLineEdit* kernel_ = new QLineEdit;
};

}  // namespace warpglass::views
