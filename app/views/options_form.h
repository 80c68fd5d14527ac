#pragma once

#include <QCheckBox>
#include <QSpinBox>
#include <QWidget>

#include "app/models/draft.h"
#include "app/views/form_fields.h"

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
    QSpinBox* samples_ = new FormField<QSpinBox>;
    QDoubleSpinBox* budget_ = new DecimalField;
    QSpinBox* passes_ = new FormField<QSpinBox>;
    QDoubleSpinBox* timeout_ = new DecimalField;
    QCheckBox* flush_ = new QCheckBox("Flush the L2 cache");
    QCheckBox* coldStart_ = new QCheckBox("Cold start");
    QCheckBox* trace_ = new QCheckBox("Trace with CUPTI");
    QCheckBox* counters_ = new QCheckBox("Hardware counters");
};

}  // namespace warpglass
