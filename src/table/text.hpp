// Small operations on UTF-8 text.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace betahat {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isAsciiLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool isVisibleAscii(char c) { return c > ' ' && c < 0x7F; }
constexpr char asciiLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

/// Times a byte, it fills a word with that byte.
constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;

/// The first bytes as one number, with the first of them lowest.
template <class Word = std::uint64_t>
[[gnu::always_inline]] inline std::uint64_t loadWord(const char* bytes) {
  static_assert(std::endian::native == std::endian::little);
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

constexpr std::size_t kFullWidthBytes = 3;

/// The ASCII character whose full-width form, as East Asian keyboards type it, starts `text`; else 0.
constexpr char narrowedStart(std::string_view text) {
  if (text.size() < kFullWidthBytes || text[0] != '\xEF') return 0;
  const int code = (text[1] & 0x3F) << 6 | (text[2] & 0x3F);
  return code > 0xF00 && code < 0xF5F ? static_cast<char>(code - 0xEE0) : '\0';
}

bool hasDigit(std::string_view text);

inline bool containsAny(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

/// The bytes taken by the space that `text` starts with, or 0. No-break, thin and zero-width spaces count, and NUL.
std::size_t leadingSpace(std::string_view text);
std::string_view trimmed(std::string_view text);

inline void skipSpaces(std::string_view& text) {
  while (!text.empty() && !isVisibleAscii(text[0])) {
    const std::size_t space = leadingSpace(text);
    if (space == 0) return;
    text.remove_prefix(space);
  }
}

/// With each run of spaces and line breaks as one plain space.
std::string singleSpaced(std::string_view text);

/// Whether `text` is one of the lower-case `words`, each of which ends in `|`. The case of ASCII letters is ignored.
bool isAmong(std::string_view text, std::string_view words);

/// The length of the first of those `words` that `text` starts with, or 0.
std::size_t prefixAmong(std::string_view text, std::string_view words);

/// A mark that stands for the cell above.
inline bool isDittoMark(std::string_view text) {
  return !text.empty() && text.size() <= 3 && (text[0] == '"' || text[0] == '\'' || !isVisibleAscii(text[0])) &&
         isAmong(text, "\"|''|”|″|〃|");
}

/// Removes the first line from `text`, with its line end, and returns it without.
std::string_view takeLine(std::string_view& text);

std::size_t countLineEnds(std::string_view text);

/// Whether some byte lies from `first` to `last`. It takes sixteen at a time, where WebAssembly's memchr takes four.
bool containsByte(std::string_view text, char first, char last);
inline bool containsByte(std::string_view text, char byte) { return containsByte(text, byte, byte); }

}  // namespace betahat
