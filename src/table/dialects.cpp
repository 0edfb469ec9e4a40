#include "table/dialects.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "table/fixed_width.hpp"

namespace betahat {
namespace {

// In the order in which they win a tie.
constexpr std::string_view kDelimiters = "\t;|,";

double scoreOf(const Layout& layout) {
  constexpr std::array<double, 4> kHeaderScores = {-1, 0, 0.5, 1};
  const HeaderFit fit = layout.hasOnlyShortRows ? HeaderFit::Absent : layout.header.fit;
  const double header = layout.header.isIndexed ? 1.25 : kHeaderScores[static_cast<std::size_t>(fit)];
  // Any prose splits at spaces, so that proves less than a delimiter does.
  const double chance = layout.dialect.split == Split::Delimited ? 0
                        : layout.dialect.split == Split::Labels  ? 0.5
                                                                 : 0.3;
  return 4 * layout.regularity + 2 * layout.cleanness + header - chance - 4 * layout.skipped;
}

bool leavesNoDoubt(const Layout* layout) {
  return layout && layout->regularity == 1 && layout->header.fit == HeaderFit::Exact && layout->cleanness > 0 &&
         layout->skipped == 0 && (!layout->hasOnlyShortRows || layout->dialect.delimiter == '\t');
}

}  // namespace

LayoutRanking::LayoutRanking(std::string_view text, const LayoutOptions& options) : text_(text), options_(options) {
  if (options.delimiter == ' ') {
    considerSpaced();
  } else if (options.delimiter) {
    consider({Split::Delimited, *options.delimiter});
  } else {
    const std::string_view start = text.substr(0, 1 << 18);
    for (const char delimiter : kDelimiters) {
      if (containsByte(start, delimiter)) consider({Split::Delimited, delimiter});
    }
    if (leavesNoDoubt(best())) return;
    considerSpaced();
    considerSingleColumn();
  }
}

void LayoutRanking::consider(const Dialect& dialect) {
  auto layout = findLayout(text_, dialect, options_);
  if (!layout) return;
  // The looser ways of splitting would explain away a faulty row, so the header must bear them out.
  const bool loose = dialect.split == Split::FixedWidth || dialect.split == Split::Labels;
  if (loose && (layout->header.fit == HeaderFit::Misfit || layout->valueColumns == 0)) return;
  // Joining columns of text raises the share of values, which with no header to go by proves nothing.
  if (dialect.split == Split::Labels && !layout->hasHeader() && best() && best()->regularity == 1)
    layout->cleanness = 0;
  layouts_.push_back(std::move(*layout));
}

void LayoutRanking::considerSpaced() {
  consider({Split::Words});
  consider({Split::WideGaps});
  if (const auto dialect = findFixedWidths(text_)) consider(*dialect);
  consider({Split::Labels});
}

// One column of numbers such as `1,5` or `1 200` also splits in two.
void LayoutRanking::considerSingleColumn() {
  auto single = findLayout(text_, {Split::None, ','}, options_);
  if (!single) return;
  if (const Layout* other = best()) {
    const bool delimited = other->dialect.split == Split::Delimited;
    const bool namesSplit = other->header.fit == HeaderFit::Exact
                                ? other->width > 1 && (delimited || other->regularity == 1)
                                : other->header.fit == HeaderFit::Misfit && delimited;
    std::string_view below = single->body;
    const bool titled = !single->hasHeader() || trimmed(takeLine(below)).empty();
    const bool bareColumns = titled && other->regularity == 1 && other->cleanness > 0;
    const bool splitsWell = other->valueColumns > 0 || other->regularity == 1;
    const bool neverInNumbers =
        delimited && other->dialect.delimiter != ',' && other->regularity > 0.5 && other->skipped < 0.5;
    if (neverInNumbers || namesSplit || bareColumns || other->header.isIndexed ||
        (single->cleanness < 0.5 && splitsWell))
      return;
  }
  layouts_.clear();
  layouts_.push_back(std::move(*single));
}

const Layout* LayoutRanking::best() const {
  return layouts_.empty() ? nullptr : &*std::ranges::max_element(layouts_, {}, scoreOf);
}

std::optional<Layout> LayoutRanking::takeBest() {
  const Layout* const found = best();
  if (!found) return std::nullopt;
  const auto place = layouts_.begin() + (found - layouts_.data());
  Layout layout = std::move(*place);
  layouts_.erase(place);
  return layout;
}

std::optional<Layout> LayoutRanking::takeAlternative(const Layout& failed) {
  if (failed.dialect.delimiter != ' ') return std::nullopt;
  while (auto layout = takeBest()) {
    const bool spaced = layout->dialect.delimiter == ' ' && layout->width == failed.width;
    if (spaced && layout->header.fit >= failed.header.fit && layout->valueColumns >= failed.valueColumns) return layout;
  }
  return std::nullopt;
}

}  // namespace betahat
