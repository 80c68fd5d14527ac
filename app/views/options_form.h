#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QSpinBox>
#include <QWidget>

#include "app/models/draft.h"

namespace warpglass {

/// How the points are measured: the options of `warpglass run`.
class OptionsForm final : public QWidget {
public:
    explicit OptionsForm(Draft& draft);

private:
    void showDraft();
    void changeDraft();

    Draft& draft_;
    bool showing_ = false;
    QSpinBox* samples_ = new QSpinBox;
    QDoubleSpinBox* budget_ = new QDoubleSpinBox;
    QSpinBox* passes_ = new QSpinBox;
    QDoubleSpinBox* timeout_ = new QDoubleSpinBox;
    QCheckBox* flush_ = new QCheckBox("Flush the L2 cache");
    QCheckBox* coldStart_ = new QCheckBox("Cold start");
    QCheckBox* trace_ = new QCheckBox("Trace with CUPTI");
    QCheckBox* counters_ = new QCheckBox("Hardware counters");
};

}  // namespace warpglass
