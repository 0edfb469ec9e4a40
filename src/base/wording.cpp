#include "base/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include <fast_float/fast_float.h>

#include "base/text.hpp"

namespace betahat {
namespace {

constexpr std::size_t kMostListed = 8;

std::string printed(double value, int significantDigits) {
  std::array<char, 32> text{};
  const int length = std::snprintf(text.data(), text.size(), "%.*g", significantDigits, value);
  return {text.data(), static_cast<std::size_t>(length)};
}

}  // namespace

std::string concat(std::initializer_list<std::string_view> pieces) {
  std::string text;
  for (const auto piece : pieces) text += piece;
  return text;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string text;
  for (const auto& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::string grouped(std::size_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return concat({grouped(count), " ", noun, count == 1 ? "" : "s"});
}

std::string inQuotes(std::string_view text) {
  constexpr std::size_t kMostBytes = 80;
  std::size_t end = std::min(text.size(), kMostBytes);
  while (end > 0 && end < text.size() && !startsCharacter(text[end])) --end;
  std::string quoted = "\"";
  for (const char c : text.substr(0, end)) {
    const bool isControl = (static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n' && c != '\r') || c == '\x7F';
    quoted += isControl ? std::string_view("\uFFFD") : std::string_view(&c, 1);
  }
  return quoted += end < text.size() ? "…\"" : "\"";
}

std::string listed(const std::vector<std::string>& items, std::size_t total) {
  total = std::max(total, items.size());
  std::vector<std::string> shown(items.begin(), items.begin() + std::min(items.size(), kMostListed));
  if (total > shown.size()) shown.push_back(concat({grouped(total - shown.size()), " more"}));
  if (shown.size() < 2) return join(shown, "");
  const std::string last = shown.back();
  shown.pop_back();
  return concat({join(shown, ", "), " and ", last});
}

std::string rowsText(const RowTally& tally) {
  std::vector<std::string> numbers;
  for (std::size_t i = 0; i < std::min(tally.rows.size(), kMostListed); ++i) {
    numbers.push_back(std::to_string(tally.rows[i] + 1));
  }
  return concat({tally.count == 1 ? "row " : "rows ", listed(numbers, tally.count)});
}

std::string numberText(double value, int significantDigits) {
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  if (value == 0) return "0";
  if (significantDigits > 0) return printed(value, significantDigits);
  // std::to_chars would do this, but its tables add 100 KB to the engine.
  for (int digits = 15;; ++digits) {
    std::string text = printed(value, digits);
    double readBack = 0;
    fast_float::from_chars(text.data(), text.data() + text.size(), readBack);
    if (readBack == value || digits == 17) return text;
  }
}

}  // namespace betahat
