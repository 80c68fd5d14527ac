#pragma once

#include <QList>
#include <QTextLayout>

namespace warpglass {

/// The colours of one line of CUDA C++, in the current theme.
QList<QTextLayout::FormatRange> cudaColours(const QString& line);

QFont codeFont(int pixels);

}  // namespace warpglass
