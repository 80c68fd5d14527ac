#include "app/views/details/tab_groups.h"

#include <algorithm>

#include <QMenu>

#include "app/qt_strings.h"
#include "app/views/common/widgets.h"
#include "app/views/help/glossary.h"

namespace warpglass::views {
namespace {

// In the order of TabGroup.
constexpr std::array groupCaptions{"HOW FAST?", "WHY?", "WHAT RAN?", "YOURS"};

}  // namespace

TabGroups::TabGroups(std::function<void(const std::string&)> choose) : choose_(std::move(choose)) {
    setObjectName("tabs");
    auto* const all = spaced(new QHBoxLayout(this), {}, 14);
    all->setSizeConstraint(QLayout::SetNoConstraint);
    for (Group& group : groups_) {
        group = {new QWidget, new ElidedLabel("group"), spaced(new QHBoxLayout, {}, 2),
                 makeMenuButton("More tabs", "tab")};
        group.caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        group.more->setText("▾");
        auto* const grid = spaced(new QGridLayout(group.box), {}, 0);
        grid->addWidget(group.caption, 0, 0, 1, 2);
        grid->addLayout(group.row, 1, 0);
        grid->addWidget(group.more, 1, 1);
        group.caption->setContentsMargins(4, 0, 0, 0);
        all->addWidget(group.box);
    }
}

void TabGroups::setTabs(const std::vector<DetailsTab>& tabs, const std::vector<DetailsTab>& offered) {
    std::array<std::vector<Entry>, 4> entries;
    for (const DetailsTab& tab : tabs)
        entries[static_cast<std::size_t>(tab.group)].push_back({tab.name, tab.title, tab.isMain});
    for (const DetailsTab& tab : offered) {
        auto& ofGroup = entries[static_cast<std::size_t>(tab.group)];
        if (std::ranges::count(ofGroup, tab.name, &Entry::name) == 0) ofGroup.push_back({tab.name, tab.title});
    }
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        std::ranges::stable_partition(entries[i], &Entry::isMain);
        if (std::exchange(groups_[i].entries, entries[i]) != entries[i]) rebuild(groups_[i]);
    }
    refresh();
}

/// The buttons are reused, so that the keyboard's focus stays while a run goes on.
void TabGroups::rebuild(Group& group) {
    const auto mainCount = static_cast<std::size_t>(std::ranges::count_if(group.entries, &Entry::isMain));
    while (group.buttons.size() < mainCount) {
        auto* const button = new QToolButton;
        button->setProperty("role", "tab");
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QToolButton::clicked, this,
                [this, &group, i = group.buttons.size()] { choose_(std::string(group.entries[i].name)); });
        group.row->addWidget(group.buttons.emplace_back(button));
    }
    for (std::size_t i = 0; i < group.buttons.size(); ++i) {
        QToolButton& button = *group.buttons[i];
        button.setObjectName(i < mainCount ? "tab_" + qt(group.entries[i].name) : "");
        if (i >= mainCount) continue;
        button.setText(withoutMnemonic(group.entries[i].title));
        button.setToolTip(plainTooltip(meaningOf(group.entries[i].title.section(" (", 0, 0))));
    }
    for (QAction* old : group.more->menu()->actions()) {
        group.more->menu()->removeAction(old);
        old->setObjectName({});
        old->deleteLater();  // its signal may have led here
    }
    for (const Entry& entry : group.entries)
        addCommand(*group.more->menu(), "open_" + qt(entry.name), withoutMnemonic(entry.title), {},
                   [this, name = entry.name] { choose_(name); });
}

void TabGroups::setCurrent(const std::string& name) {
    current_ = name;
    refresh();
}

void TabGroups::fitInto(int pixels) {
    room_ = pixels;
    refresh();
}

void TabGroups::refresh() {
    constexpr std::size_t maxMainTabs = 4;
    for (std::size_t perGroup = maxMainTabs; perGroup > 0; --perGroup) {
        int width = 0;
        for (std::size_t number = 0; number < groups_.size(); ++number) {
            const auto& [box, caption, row, more, entries, buttons] = groups_[number];
            const auto shown = std::min<std::size_t>(std::ranges::count_if(entries, &Entry::isMain), perGroup);
            const std::size_t current = std::ranges::find(entries, current_, &Entry::name) - entries.begin();
            const bool currentIsInMenu = current >= shown && current < entries.size();
            for (std::size_t i = 0; i < buttons.size(); ++i) {
                // A count, as in "Findings (2)", comes and goes without moving the other tabs.
                const bool counts = i < shown && entries[i].name == "findings";
                buttons[i]->setMinimumWidth(counts ? fontMetrics().horizontalAdvance("Findings (00)") + 12 : 0);
                buttons[i]->setVisible(i < shown);
                buttons[i]->setChecked(i == current);
                if (i < shown)
                    width += std::max(buttons[i]->sizeHint().width(), buttons[i]->minimumWidth()) + row->spacing();
            }
            more->setVisible(shown < entries.size() || number < groups_.size() - 1);
            caption->setText(currentIsInMenu ? entries[current].title.toUpper() : groupCaptions[number]);
            for (QWidget* widget : std::initializer_list<QWidget*>{more, caption})
                setStyleProperty(*widget, "current", currentIsInMenu);
            box->setVisible(!entries.empty());
            if (!entries.empty()) width += more->sizeHint().width() + layout()->spacing();
        }
        if (width <= room_) break;
    }
}

}  // namespace warpglass::views
