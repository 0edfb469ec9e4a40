// Turns the cells of a column of text into levels, joining those that differ only in spaces or letter case.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "base/limits.hpp"
#include "base/wording.hpp"
#include "table/column_draft.hpp"
#include "table/text.hpp"

namespace betahat {
namespace {

constexpr std::uint32_t kNone = -1;

// `M` and `m`, `AA` and `Aa`, `A/A` and `A/a`, or `AaBb` and `AABB` often name different things; `No` and `no` do not.
bool isCaseSensitiveCode(std::string_view lowerCase) {
  if (lowerCase.size() <= 8 && characterCount(lowerCase) <= 2) return lowerCase != "no";
  constexpr std::size_t kMaxCodeLength = 24;
  if (lowerCase.size() > kMaxCodeLength) return false;
  if (const std::size_t slash = lowerCase.find_first_of("/|"); slash != std::string_view::npos) {
    const auto isWord = [](char a, char b, char c) { return isAsciiLetter(a) && isAsciiLetter(b) && isAsciiLetter(c); };
    bool hasWord = false;
    for (std::size_t i = 2; i < lowerCase.size(); ++i)
      hasWord |= isWord(lowerCase[i - 2], lowerCase[i - 1], lowerCase[i]);
    return !hasWord || lowerCase.substr(0, slash) == lowerCase.substr(slash + 1);
  }
  // Genotypes: every letter is next to its twin.
  for (std::size_t i = 0; i < lowerCase.size(); ++i) {
    const char c = lowerCase[i];
    const bool hasTwin = (i > 0 && lowerCase[i - 1] == c) || (i + 1 < lowerCase.size() && lowerCase[i + 1] == c);
    if (isAsciiLetter(c) ? !hasTwin : c != ' ') return false;
  }
  return true;
}

std::string narrowed(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char narrow = narrowedStart(text);
    result += narrow ? narrow : text[0];
    text.remove_prefix(narrow ? kFullWidthBytes : 1);
  }
  return result;
}

// What all spellings of one level share. Valid until `buffer` changes. Counts the codes that keep their case.
std::string_view keyOf(std::string_view text, std::optional<bool> ignoreCase, std::string& buffer,
                       std::size_t& codeCount) {
  if (text.size() > 1 && text.ends_with('.') && !text.ends_with("..") && ignoreCase != false) text.remove_suffix(1);
  // Plain ASCII, which is most text, needs no new string.
  buffer.resize(std::max(buffer.size(), text.size()));
  char* const key = buffer.data();
  bool plain = text.size() > 2 && ignoreCase != false;
  for (std::size_t i = 0; i < text.size() && plain; ++i) {
    const char c = text[i];
    plain = c > ' ' ? c < '|' && c != '/' : c == ' ' && i > 0 && text[i - 1] != ' ';
    key[i] = asciiLower(c);
  }
  if (plain && key[0] != key[1]) return {key, text.size()};
  buffer = singleSpaced(narrowed(text));
  if (ignoreCase == false) return buffer;
  std::string lowerCase = foldCase(buffer);
  const bool isCode = isCaseSensitiveCode(lowerCase);
  codeCount += isCode;
  if (ignoreCase || !isCode) buffer = std::move(lowerCase);
  return buffer;
}

void refuseCodesAlikeButForCase(ColumnDraft& draft) {
  TextPool codes;
  std::vector<const std::string*> spellings;
  std::string buffer;
  for (const std::string& level : draft.column.levels) {
    std::size_t codeCount = 0;
    const std::string_view key = keyOf(level, true, buffer, codeCount);
    if (codeCount == 0) continue;
    const std::uint32_t code = codes.add(key);
    if (code < spellings.size()) {
      return draft.askFor("ignoreCase",
                          concat({"has both ", inQuotes(*spellings[code]), " and ", inQuotes(level),
                                  ", which may be one level or two"}),
                          "true for one, or to false for two");
    }
    spellings.push_back(&level);
  }
}

// More levels than a model can have are names or free text, which stay in the order of their rows.
void sortLevels(ColumnDraft& draft) {
  std::vector<std::string>& levels = draft.column.levels;
  if (levels.size() > limits::kCoefficients) return;
  std::vector<std::string> keys;
  keys.reserve(levels.size());
  for (const auto& level : levels) keys.push_back(concat({foldCase(level), "\t", level}));
  std::vector<std::size_t> order(levels.size());
  std::iota(order.begin(), order.end(), 0);
  // A heap sort compiles far smaller than std::sort does.
  const auto before = [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; };
  std::ranges::partial_sort(order, order.end(), before);
  std::vector<std::string> sorted(levels.size());
  std::vector<std::size_t> places(levels.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    places[order[place]] = place;
    sorted[place] = std::move(levels[order[place]]);
  }
  levels = std::move(sorted);
  for (double& value : draft.valueOfText) {
    if (!std::isnan(value)) value = places[static_cast<std::size_t>(value)];
  }
}

void noteMissing(ColumnDraft& draft) {
  std::vector<std::string> marks;
  std::size_t count = 0;
  for (const auto& mark : draft.column.missing) {
    marks.push_back(mark.text.empty() ? "empty" : inQuotes(mark.text));
    count += mark.count;
  }
  if (count == 0) return;
  draft.note("missing-marks", concat({counted(count, "cell"), " (", listed(marks), ") ", count == 1 ? "was" : "were",
                                      " read as missing, not as a level."}));
}

}  // namespace

void readLevels(ColumnDraft& draft, const std::vector<std::string>* known) {
  const TextPool& texts = draft.cells.texts();
  const std::optional<bool> ignoreCase = draft.options.format.ignoreCase;
  std::vector<std::string>& levels = draft.column.levels;
  draft.column.format.ignoreCase = ignoreCase;

  std::string buffer;
  std::size_t codeCount = 0;
  TextPool keys;
  keys.reserve(texts.size());
  TextPool knownSpellings;
  std::vector<std::uint32_t> levelOfKey;
  if (known) {
    for (const std::string& level : *known) {
      if (knownSpellings.add(level) < levels.size()) continue;
      if (keys.add(keyOf(makeCell(level).text, ignoreCase, buffer, codeCount)) == levelOfKey.size())
        levelOfKey.push_back(levels.size());
      levels.push_back(level);
    }
  }
  const std::size_t knownCount = levels.size();
  levels.reserve(knownCount + texts.size());

  // For each new level, the text of its commonest spelling.
  std::vector<std::uint32_t> commonest(knownCount, kNone);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (const std::size_t level = known ? knownSpellings.add(texts[i]) : kNone; level < knownCount) {
      draft.valueOfText[i] = level;
      continue;
    }
    const Meaning meaning = draft.survey.readings[i].meaning;
    if (meaning == Meaning::Missing) draft.markMissing(i);
    draft.faulty[i] = meaning == Meaning::SpreadsheetError;
    if (meaning == Meaning::Missing || draft.faulty[i]) continue;

    const std::uint32_t key = keys.add(keyOf(texts[i], ignoreCase, buffer, codeCount));
    if (key == levelOfKey.size()) {
      levelOfKey.push_back(commonest.size());
      commonest.push_back(i);
    }
    const std::uint32_t level = levelOfKey[key];
    if (level >= knownCount && draft.cells.countOf(i) > draft.cells.countOf(commonest[level])) commonest[level] = i;
    draft.valueOfText[i] = level;
  }
  for (std::size_t level = knownCount; level < commonest.size(); ++level) levels.emplace_back(texts[commonest[level]]);

  // The ambiguity comes first, since excluding the rows of the bad cells would not settle it.
  if (!known && !ignoreCase && codeCount > 1) refuseCodesAlikeButForCase(draft);
  draft.refuseCells("holds text");
  if (known) return;

  std::vector<std::string> joined;
  std::size_t joinedCount = 0;
  for (std::size_t i = 0; i < texts.size() && levels.size() < texts.size(); ++i) {
    if (std::isnan(draft.valueOfText[i])) continue;
    const std::string& level = levels[static_cast<std::size_t>(draft.valueOfText[i])];
    if (texts[i] != level && ++joinedCount <= 5)
      joined.push_back(concat({inQuotes(texts[i]), " as ", inQuotes(level)}));
  }
  if (joinedCount > 0) {
    draft.note(
        "merged-levels",
        concat({"spellings that differ only in letter case, width, spaces or a last period were read as one level: ",
                listed(joined, joinedCount), "."}));
  }
  noteMissing(draft);
  sortLevels(draft);
}

}  // namespace betahat
