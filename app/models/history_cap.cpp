#include "app/models/history_cap.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QSettings>

#include "app/models/history.h"
#include "app/models/qt_text.h"
#include "app/recording/library.h"

namespace warpglass {

void trimHistory(std::uintmax_t capBytes) {
    const QString labelsFile = qtPath(History::labelsPath());
    const QSettings labels(labelsFile, QSettings::IniFormat);
    labels.allKeys();  // a malformed file is noticed only as it is parsed
    if (labels.status() != QSettings::NoError || (QFile::exists(labelsFile) && !QFileInfo(labelsFile).isReadable()))
        return;

    const QRegularExpression ownName(R"(^\d{8}-\d{6}-.+-\d+-\d+\.wglass$)");
    const QDateTime yesterday = QDateTime::currentDateTimeUtc().addDays(-1);
    std::uintmax_t newerBytes = 0;
    for (const QFileInfo& file :
         QDir(qtPath(historyFolder())).entryInfoList(QDir::Files | QDir::NoSymLinks, QDir::Time)) {
        const auto label = [&](const char* field) { return labels.value(History::labelKey(file.fileName(), field)); };
        if (!ownName.match(file.fileName()).hasMatch() || label("starred").toBool() ||
            !label("name").toString().isEmpty())
            continue;
        newerBytes += file.size();
        if (newerBytes > capBytes && file.lastModified() < yesterday) QFile::remove(file.filePath());
    }
}

}  // namespace warpglass
