#include "app/views/variant_list.h"

#include <algorithm>

#include <QEvent>

#include "app/models/qt_text.h"
#include "support/lookup.h"

namespace warpglass {

VariantList::VariantList(Draft& draft) : draft_(draft), layout_(spaced(new QVBoxLayout(this), {4, 0, 0, 0}, 2)) {
    connect(&draft, &Draft::replaced, this, &VariantList::refresh);
    refresh();
}

void VariantList::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) refresh();
}

void VariantList::rebuild() {
    constexpr std::size_t longestUnfolded = 6;
    builtFor_ = &draft_.experiment();
    const std::vector<Variant>& variants = builtFor_->descriptor.variants;
    clearLayout(*layout_);
    groups_.clear();
    for (const Variant& variant : variants) {
        auto group = std::ranges::find(groups_, qt(variant.group), &Group::name);
        if (group == groups_.end()) group = groups_.insert(group, {qt(variant.group), nullptr});
        auto* const box = group->boxes.emplace_back(new QCheckBox(withoutMnemonic(qt(variant.label))));
        box->setObjectName(qt(variant.name));
        box->setProperty("ink", variantInk(builtFor_->descriptor, variant.name));
        box->setToolTip(plainTooltip(qt(variant.name + ": " + variant.method)));
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box, &QCheckBox::clicked, this, [this, name = variant.name](bool on) { draft_.setVariant(name, on); });
    }
    for (Group& group : groups_) {
        if (variants.size() > longestUnfolded) {
            group.button = makeLinkButton({}, {});
            group.button->setCheckable(true);
            connect(group.button, &QToolButton::toggled, this, &VariantList::refresh);
            layout_->addWidget(group.button);
        }
        for (QCheckBox* box : group.boxes) layout_->addWidget(box);
    }
}

void VariantList::refresh() {
    if (builtFor_ != &draft_.experiment()) rebuild();
    for (const auto& [name, button, boxes] : groups_) {
        const bool open = button == nullptr || button->isChecked();
        int hidden = 0;
        for (QCheckBox* box : boxes) {
            box->setIcon(variantIcon(box->property("ink").toInt()));
            box->setChecked(contains(draft_.request().variants, box->objectName().toStdString()));
            box->setVisible(open || box->isChecked());
            hidden += box->isHidden() ? 1 : 0;
        }
        if (button != nullptr)
            button->setText((open ? "▾ " : "▸ ") + withoutMnemonic(name) +
                            (hidden > 0 ? QString(" · %1 more").arg(hidden) : ""));
    }
}

}  // namespace warpglass
