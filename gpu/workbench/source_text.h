#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gpu/harness/descriptor.h"

namespace warpglass::workbench {

// What can be told from the text and the name of a user's file, without compiling it.

/// The files of a folder that are no variants. Each name is without its extension.
inline constexpr std::string_view referenceStem = "reference";
inline constexpr std::string_view inputsStem = "inputs";
inline constexpr std::string_view checkStem = "check";

bool isCuda(std::string_view file);
bool isCompiled(std::string_view file);
bool isVariantFile(std::string_view file);

/// Returns a file's or a folder's name as the name of a variant or an experiment: "My Kernel" gives "my-kernel".
std::string plainName(std::string_view stem);

/// Returns the name under which a header that `file` includes would be held: in the same folder.
std::string besideFile(const std::string& file, std::string_view header);

/// Returns the file, and then each of the headers among `files` that it includes, directly or not.
std::vector<std::string> fileAndHeaders(const Sources& files, const std::string& file);

/// Returns the texts of fileAndHeaders(), one after another.
std::string withHeaders(const Sources& files, const std::string& file);

/// Whether the code has this identifier, outside its comments and strings.
bool usesIdentifier(std::string_view code, std::string_view identifier);

/// Returns the first paragraph of the comment that opens the code, without its full stop. The two marks below are
/// no part of it.
std::string firstComment(std::string_view code);

/// Whether the code has the comment "arithmetic: tf32", and so is judged and labelled as of reduced precision.
bool declaresTf32(std::string_view code);

/// Returns the number in the comment "needs: compute capability 8.0", or 0.
double neededComputeCapability(const std::string& code);

/// Returns 16 hexadecimal digits. It tells edits apart, and is no protection against forgery.
std::string hashOf(std::string_view text);

std::string toHex(std::string_view bytes);
std::string fromHex(std::string_view digits);

}  // namespace warpglass::workbench
