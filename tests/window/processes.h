#pragma once

#include <sys/types.h>
#include <vector>

#include <QDir>

#include "tests/window/driver.h"

namespace warpglass::testing {

/// Those that are alive, the oldest first.
inline std::vector<pid_t> childrenOf(pid_t parent) {
    std::vector<pid_t> children;
    for (const QString& id : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs, QDir::NoSort)) {
        const QStringList fields =
            QString::fromStdString(contentsOf("/proc/" + id + "/stat")).section(") ", -1).split(' ');
        if (fields.value(1).toInt() == parent && fields.value(0) != "Z") children.push_back(id.toInt());
    }
    return children;
}

/// The first child, or 0.
inline pid_t childOf(pid_t parent) {
    const std::vector<pid_t> children = parent > 0 ? childrenOf(parent) : std::vector<pid_t>();
    return children.empty() ? 0 : children.front();
}

}  // namespace warpglass::testing
