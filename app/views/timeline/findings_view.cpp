#include "app/views/timeline/findings_view.h"

#include <utility>

#include <QEvent>
#include <QScrollBar>

#include "app/analysis/charts/time_charts.h"
#include "app/qt_strings.h"
#include "app/views/common/theme.h"
#include "app/views/help/glossary.h"
#include "profiling/table/units.h"

namespace warpglass::views {
namespace {

constexpr auto findingRow = R"(<tr>
<td width='84' align='right' style='padding: 6px 14px 6px 0'><b>%1</b><br><span style='color:%2'>%9</span></td>
<td style='padding: 6px 0'><b>%3</b> &nbsp; <a href='#%4' style='color:%5; text-decoration:none'>Show in the timeline</a>
<br>%6<br><b style='color:%7'>Fix</b> &nbsp;%8</td></tr>)";

QString escaped(const std::string& text) {
    return qt(text).toHtmlEscaped();
}

/// One bar of all the parts, and a line that names those of 1 % or more.
QString splitBar(const findings::Account& account, const Theme& theme) {
    QString cells;
    QStringList names;
    for (const findings::Part& part : account.parts) {
        const double percent = account.percentOf(part.ns);
        const QString colour = theme.colour(analysis::colourOf(account, part)).name();
        cells +=
            QString("<td width='%1%' bgcolor='%2' style='font-size:7px'></td>").arg(percent, 0, 'f', 2).arg(colour);
        if (percent < 1) continue;
        names << QString("<span style='color:%1'>■</span>&nbsp;%2&nbsp;%3&nbsp;%")
                     .arg(colour, escaped(part.label).replace(' ', "&nbsp;"), QString::number(percent, 'f', 0));
    }
    if (cells.isEmpty()) return "";
    return QString(
               "<table width='100%' cellspacing='0' cellpadding='0'><tr>%1</tr></table><p style='margin:2px 0; "
               "color:%2'>%3</p>")
        .arg(cells, theme.muted.name(), names.join(" &nbsp; "));
}

}  // namespace

FindingsView::FindingsView(std::function<void(timeline::TimeSpan)> reveal) {
    setObjectName("findingsText");
    setAccessibleName("Findings");
    setOpenLinks(false);
    setToolTip(plainTooltip("At stake: " + meaningOf("At stake")));
    connect(this, &QTextBrowser::anchorClicked, this, [this, reveal = std::move(reveal)](const QUrl& link) {
        const findings::Finding& finding = report_.value().found.at(link.fragment().toUInt());
        reveal({finding.startNs, finding.endNs});
    });
}

void FindingsView::setFindings(const std::optional<analysis::FindingsReport>& report) {
    report_ = report;
    refresh();
}

void FindingsView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange) refresh();
}

void FindingsView::refresh() {
    const Theme& theme = Theme::current();
    QString html = (report_ ? splitBar(*report_, theme) : "") + "<table width='100%' cellspacing='0'>";
    for (std::size_t i = 0; report_ && i < report_->found.size(); ++i) {
        const findings::Finding& finding = report_->found[i];
        html += QString(findingRow)
                    .arg(finding.atStakeNs > 0 ? qt(readableTime(report_->perStepNs(finding.atStakeNs))) : "No time",
                         theme.muted.name(), escaped(finding.title), QString::number(i), theme.accent.name(),
                         escaped(finding.evidence), theme.good.name(), escaped(finding.fix),
                         report_->steps > 0 && finding.atStakeNs > 0 ? "per step" : "at stake");
    }
    html += QString("</table><p align='center' style='color:%1'>%2</p>")
                .arg(theme.muted.name(), report_ ? escaped(report_->note) : "Looking…");
    if (std::exchange(html_, html) == html) return;
    const int place = verticalScrollBar()->value();
    setHtml(html);
    verticalScrollBar()->setValue(place);
}

}  // namespace warpglass::views
