#pragma once

#include <string>
#include <vector>

#include "app/analysis/reports/build_reports.h"
#include "app/views/common/code_view.h"
#include "app/views/workbench/profile_margin.h"
#include "support/severity.h"

namespace warpglass::views {

/// An editor for CUDA C++, with line numbers, a profile in its margin, and messages under their lines.
class CodeEditor final : public CodeView {
public:
    CodeEditor();

    /// The bytes are kept as they are, whether or not they are UTF-8.
    std::string bytes() const;

    /// With `undoable` it keeps the cursor's line and the history of undo.
    void setBytes(const std::string& bytes, bool undoable);

    /// Shows the messages that are of this file.
    void showMessages(const std::vector<analysis::CompilerMessage>& messages, const std::string& file);
    void showProfile(std::vector<analysis::MarginLine> lines);

    /// Tints these lines, counted from 1, and no others.
    void highlight(const std::vector<int>& lines, Severity severity = Severity::Plain);

    /// Scrolls only if the line is not in sight. goToLine() also takes the cursor and the focus there.
    void reveal(int line);
    void goToLine(int line);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void indentAfterTyping(int character);
    void styleMargins();
    void writeAnnotations();

    ProfileMargin* profile_;
    Severity highlighted_ = Severity::Plain;
    std::vector<int> markers_;                         ///< Scintilla's handles, which follow their lines through edits
    std::vector<analysis::CompilerMessage> messages_;  ///< one for each marker
};

}  // namespace warpglass::views
