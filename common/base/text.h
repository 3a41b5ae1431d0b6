/// @file
/// Small string helpers for messages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warpbook {

/// The pieces between separators, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);

/// The lines of a text, without their LF or CRLF ends.
std::vector<std::string> split_lines(std::string_view text);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

std::string trim(std::string_view text);

bool contains(std::string_view text, std::string_view part);

/// The text without the byte order mark that some editors put first.
std::string_view without_bom(std::string_view text);

std::string replaced(std::string_view text, std::string_view part, std::string_view with);

/// The text as it looks in an editor: with no byte order mark, with LF for every kind of line end,
/// and with a plain space for a no-break one.
std::string as_typed(std::string_view text);

/// Only ASCII letters change.
std::string lower_case(std::string text);

/// Text from a stranger, made safe for a terminal, JSON and XML. Control characters other than
/// `allowed`, and bytes that are not UTF-8, are spelt out in hexadecimal.
std::string printable(std::string_view text, std::string_view allowed = "");

/// Breaks a paragraph at spaces to fit a terminal, and indents each line.
std::string wrap(std::string_view paragraph, int indent = 0);

/// 1234567 becomes "1,234,567".
std::string with_commas(std::uint64_t number);

/// "1 sector", "1,024 sectors".
std::string count_of(std::uint64_t number, std::string_view noun);

/// "512 bytes", "48 KiB", "1.5 GiB".
std::string byte_size(double bytes);

/// " Did you mean 'padded'?" if a choice is a likely spelling of `word`, else nothing.
std::string suggestion(std::string_view word, const std::vector<std::string>& choices);

/// The position of `word` among the choices. Throws UsageError, with a suggestion, if it is not
/// one.
std::size_t one_of(std::string_view word, std::string_view noun,
                   const std::vector<std::string>& choices);

}  // namespace warpbook
