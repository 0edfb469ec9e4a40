#include "table/text.hpp"

#include <algorithm>
#include <cstdint>

namespace betahat {
namespace {

std::size_t matchAmong(std::string_view text, std::string_view words, bool whole) {
  const char* word = words.data();
  const char* const end = word + words.size();
  while (word != end) {
    std::size_t length = 0;
    while (word[length] != '|' && length < text.size() && asciiLower(text[length]) == word[length]) ++length;
    if (word[length] == '|' && (!whole || length == text.size())) return length;
    while (word[length] != '|') ++length;
    word += length + 1;
  }
  return 0;
}

}  // namespace

bool hasDigit(std::string_view text) { return std::ranges::any_of(text, isDigit); }

std::size_t leadingSpace(std::string_view text) {
  if (text.empty()) return 0;
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < 0x80) return first == ' ' || first == 0 || (first >= '\t' && first <= '\r');
  if (first != 0xC2 && first != 0xE2 && first != 0xE3 && first != 0xEF) return 0;
  return prefixAmong(text, "\u00A0|\u202F|\u2002|\u2003|\u2007|\u2009|\u200A|\u200B|\u200E|\u200F|\u3000|\uFEFF|");
}

std::string_view trimmed(std::string_view text) {
  skipSpaces(text);
  while (!text.empty() && !isVisibleAscii(text.back())) {
    std::size_t last = text.size() - 1;
    while (last > 0 && !startsCharacter(text[last])) --last;
    if (leadingSpace(text.substr(last)) == 0) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string singleSpaced(std::string_view text) {
  std::string result(text.size(), ' ');
  std::size_t length = 0;
  for (std::size_t i = 0; i < text.size();) {
    const std::size_t space = isVisibleAscii(text[i]) ? 0 : leadingSpace(text.substr(i));
    if (space == 0) {
      result[length++] = text[i++];
    } else {
      length += length > 0 && result[length - 1] != ' ';
      i += space;
    }
  }
  result.resize(length);
  return result;
}

bool isAmong(std::string_view text, std::string_view words) { return matchAmong(text, words, true) > 0; }

std::size_t prefixAmong(std::string_view text, std::string_view words) { return matchAmong(text, words, false); }

std::string_view takeLine(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, isLineEnd));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

bool containsByte(std::string_view text, char first, char last) {
  const auto isInRange = [=](char c) {
    return static_cast<std::uint8_t>(c - first) <= static_cast<std::uint8_t>(last - first);
  };
  constexpr std::size_t kBlock = 128;
  for (; text.size() >= kBlock; text.remove_prefix(kBlock)) {
    std::uint8_t count = 0;
    for (std::size_t i = 0; i < kBlock; ++i) count += isInRange(text[i]);
    if (count > 0) return true;
  }
  return std::ranges::any_of(text, isInRange);
}

std::size_t countLineEnds(std::string_view text) {
  if (text.empty()) return 0;
  std::size_t count = isLineEnd(text.back());
  const char* const bytes = text.data();
  const auto endsLine = [bytes](std::size_t i) {
    return (bytes[i] == '\n') | ((bytes[i] == '\r') & (bytes[i + 1] != '\n'));
  };
  // Counting in bytes lets the compiler take sixteen characters at a time.
  constexpr std::size_t kBlock = 240;
  std::size_t i = 0;
  for (; i + kBlock < text.size(); i += kBlock) {
    std::uint8_t inBlock = 0;
    for (std::size_t j = 0; j < kBlock; ++j) inBlock += endsLine(i + j);
    count += inBlock;
  }
  for (; i + 1 < text.size(); ++i) count += endsLine(i);
  return count;
}

}  // namespace betahat
