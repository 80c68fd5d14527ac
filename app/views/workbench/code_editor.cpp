#include "app/views/workbench/code_editor.h"

#include <map>

#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexer.h>

#include "app/qt_strings.h"
#include "app/views/common/theme.h"

namespace warpglass::views {
namespace {

constexpr int errorMarker = 0;
constexpr int warningMarker = 1;
constexpr int highlightMarker = 2;
constexpr int profileMarker = 3;

constexpr int profileMargin = 0;
constexpr int numberMargin = 1;
constexpr int messageMargin = 2;

// Beyond the lexer's styles. An annotation takes the first that one of its texts has.
constexpr int errorStyle = 200;
constexpr int warningStyle = 201;
constexpr int noteStyle = 202;

}  // namespace

CodeEditor::CodeEditor() : profile_(new ProfileMargin(*this, profileMargin, profileMarker)) {
    setObjectName("editor");
    setAccessibleName("Editor");
    setReadOnly(false);
    setFrameShape(QFrame::NoFrame);
    connect(this, &QsciScintillaBase::SCN_CHARADDED, this, &CodeEditor::indentAfterTyping);
    setIndentationsUseTabs(false);
    setTabWidth(4);
    setBackspaceUnindents(true);
    setBraceMatching(SloppyBraceMatch);
    setAnnotationDisplay(AnnotationBoxed);
    setWrapMode(WrapWord);
    setWrapIndentMode(WrapIndentIndented);
    setMargins(3);
    for (const int margin : {profileMargin, numberMargin, messageMargin}) {
        setMarginType(margin, margin == numberMargin ? NumberMargin : TextMargin);
        // A line's background is drawn only if some margin has its marker.
        setMarginMarkerMask(margin,
                            margin == messageMargin ? 1 << errorMarker | 1 << warningMarker | 1 << highlightMarker : 0);
    }
    markerDefine(Background, highlightMarker);
    markerDefine(Circle, errorMarker);
    markerDefine(Circle, warningMarker);
    // These keys are the window's.
    for (const char* const keys :
         {"Esc", "Ctrl+D", "Ctrl+L", "Ctrl+T", "Ctrl++", "Ctrl+-", "Ctrl+Shift+L", "Ctrl+Shift+T"}) {
        if (QsciCommand* const command = standardCommands()->boundTo(QKeySequence(keys)[0].toCombined()))
            command->setKey(0);
    }
    styleMargins();
}

/// QScintilla's own indenter takes `if (a) b;` for the start of a block.
void CodeEditor::indentAfterTyping(int character) {
    const long position = SendScintilla(SCI_GETCURRENTPOS);
    const auto lineAt = [this](long at) { return static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, at)); };
    const int line = lineAt(position);
    const QString typed = text(line).trimmed();
    if (character == '\n' && line > 0) {
        const bool opensBlock = text(line - 1).section("//", 0, 0).trimmed().endsWith('{') && !typed.startsWith('}');
        setIndentation(line, indentation(line - 1) + (opensBlock ? tabWidth() : 0));
        SendScintilla(SCI_GOTOPOS, SendScintilla(SCI_GETLINEINDENTPOSITION, line));
    } else if (character == '}' && typed == "}") {
        recolor(0, static_cast<int>(position));  // a brace matches only one of its own style, so not one in a comment
        long opening = SendScintilla(SCI_BRACEMATCH, static_cast<unsigned long>(position - 1), 0L);
        // A condition or a list of arguments may have begun on an earlier line than its brace.
        if (opening >= 2 && SendScintilla(SCI_GETCHARAT, opening - 2) == ')')
            opening = SendScintilla(SCI_BRACEMATCH, static_cast<unsigned long>(opening - 2), 0L);
        if (opening >= 0) setIndentation(line, indentation(lineAt(opening)));
    }
}

std::string CodeEditor::bytes() const {
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
            static_cast<std::size_t>(length())};
}

void CodeEditor::setBytes(const std::string& bytes, bool undoable) {
    const int top = undoable ? firstVisibleLine() : 0;
    const long line = undoable ? SendScintilla(SCI_LINEFROMPOSITION, SendScintilla(SCI_GETCURRENTPOS)) : 0;
    setEolMode(bytes.find("\r\n") != std::string::npos ? EolWindows : EolUnix);
    SendScintilla(SCI_SETTEXT, bytes.c_str());
    if (!undoable) SendScintilla(SCI_EMPTYUNDOBUFFER);
    SendScintilla(SCI_GOTOLINE, line);
    setFirstVisibleLine(top);
}

void CodeEditor::showMessages(const std::vector<analysis::CompilerMessage>& messages, const std::string& file) {
    for (const int marker : {errorMarker, warningMarker}) markerDeleteAll(marker);
    markers_.clear();
    messages_.clear();
    for (const analysis::CompilerMessage& message : messages) {
        if (message.file != file || message.line <= 0) continue;
        markers_.push_back(
            markerAdd(std::min(message.line, lines()) - 1, message.isError ? errorMarker : warningMarker));
        messages_.push_back(message);
    }
    writeAnnotations();
    const auto error = std::ranges::find_if(messages_, &Diagnostic::isError);
    if (error != messages_.end()) reveal(error->line);
}

void CodeEditor::showProfile(std::vector<analysis::MarginLine> lines) {
    profile_->setLines(std::move(lines));
    writeAnnotations();
}

void CodeEditor::highlight(const std::vector<int>& lines, Severity severity) {
    markerDeleteAll(highlightMarker);
    for (const int line : lines) markerAdd(line - 1, highlightMarker);
    highlighted_ = severity;
    styleMargins();
}

void CodeEditor::reveal(int line) {
    ensureLineVisible(line - 1);
    const auto shown = static_cast<int>(SendScintilla(SCI_VISIBLEFROMDOCLINE, line - 1));
    const auto onScreen = static_cast<int>(SendScintilla(SCI_LINESONSCREEN));
    if (shown < firstVisibleLine() || shown + 3 > firstVisibleLine() + onScreen)
        setFirstVisibleLine(std::max(0, shown - onScreen / 3));
}

/// Scintilla does not wrap an annotation.
void CodeEditor::writeAnnotations() {
    constexpr qsizetype maxTexts = 3;
    const int room =
        viewport()->width() - marginWidth(profileMargin) - marginWidth(numberMargin) - marginWidth(messageMargin);
    const int columns = std::max(20, room / QFontMetrics(codeFont(scaled(12))).horizontalAdvance('m') - 16);
    std::map<int, std::pair<QStringList, int>> byLine;
    const auto add = [&](int line, const std::string& text, int style) {
        auto& [texts, first] = byLine.try_emplace(line, QStringList(), style).first->second;
        if (texts.size() < maxTexts) texts << wrappedAt(qt(text), columns).join('\n');
        first = std::min(first, style);
    };
    for (std::size_t i = 0; i < messages_.size(); ++i) {
        const analysis::CompilerMessage& message = messages_[i];
        add(markerLine(markers_[i]),
            message.text + (message.settings.empty() ? "" : " (with " + message.settings + ")"),
            message.isError ? errorStyle : warningStyle);
    }
    for (const auto& [line, shown] : profile_->lines()) {
        if (const std::string note = shown->note(); !note.empty())
            add(line, note, shown->wastes.empty() ? noteStyle : warningStyle);
    }
    clearAnnotations();
    for (const auto& [line, note] : byLine) annotate(line, note.first.join('\n'), note.second);
    profile_->update();
}

void CodeEditor::goToLine(int line) {
    setCursorPosition(std::clamp(line, 1, lines()) - 1, 0);
    ensureCursorVisible();
    setFocus();
}

void CodeEditor::styleMargins() {
    const Theme& theme = Theme::current();
    setMarginsFont(lexer()->defaultFont());
    setMarginsBackgroundColor(theme.card);
    setMarginsForegroundColor(theme.muted);
    setMarginWidth(numberMargin, "0000");
    setMarginWidth(messageMargin, scaled(12));
    profile_->fit();
    setMatchedBraceBackgroundColor(theme.selection);
    setMatchedBraceForegroundColor(theme.text);
    setUnmatchedBraceBackgroundColor(theme.card);
    for (const auto& [marker, colour] : {std::pair(errorMarker, theme.bad), {warningMarker, theme.warning}}) {
        setMarkerBackgroundColor(colour, marker);
        setMarkerForegroundColor(colour, marker);
    }
    QColor tint = highlighted_ == Severity::Plain ? theme.accent : theme.colour(highlighted_);
    tint.setAlpha(40);
    setMarkerBackgroundColor(tint, highlightMarker);
    for (const auto& [number, colour] :
         {std::pair(errorStyle, theme.bad), {warningStyle, theme.warning}, {noteStyle, theme.accent}}) {
        const auto style = static_cast<unsigned long>(number);
        SendScintilla(SCI_STYLESETFORE, style, colour);
        SendScintilla(SCI_STYLESETBACK, style, theme.page);
        SendScintilla(SCI_STYLESETFONT, style, "DejaVu Sans Mono");
        SendScintilla(SCI_STYLESETSIZEFRACTIONAL, style, static_cast<long>(scaled(12) * 7200 / logicalDpiY()));
    }
}

void CodeEditor::changeEvent(QEvent* event) {
    CodeView::changeEvent(event);
    if (event->type() == QEvent::StyleChange) styleMargins();
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    CodeView::resizeEvent(event);
    profile_->fit();
    writeAnnotations();
}

}  // namespace warpglass::views
