#pragma once

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QLineEdit>

#include "app/models/execution/program_run.h"

namespace warpglass::views {

/// What to record of a program, and when.
class CaptureFields final : public QWidget {
public:
    explicit CaptureFields(models::ProgramRun& program);

private:
    void changeForm();

    models::ProgramRun& program_;
    QDoubleSpinBox* delay_ = new QDoubleSpinBox;
    QDoubleSpinBox* duration_ = new QDoubleSpinBox;
    QLineEdit* range_ = new QLineEdit;
    QCheckBox* paused_ = new QCheckBox("Start paused");
    QCheckBox* gpuMetrics_ = new QCheckBox("Sample GPU metrics");
    QCheckBox* counters_ = new QCheckBox("Explain the kernels");
    QLineEdit* kernel_ = new QLineEdit;
};

}  // namespace warpglass::views
