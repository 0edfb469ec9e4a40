#include "table/summary_rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "table/summary_evidence.hpp"
#include "table/summary_screen.hpp"

namespace betahat {
namespace {

enum class Verdict : char { Data, Labelled, Ambiguous, Confirmed };

// Limits on the estimated probability that ordinary rows would match as well.
constexpr double kMaxConfirmedCoincidence = 1e-4;
constexpr double kMaxAmbiguousCoincidence = 1e-3;
// The same, where some cell is no statistic.
constexpr double kMaxPartlyConfirmedCoincidence = 1e-8;
constexpr double kMaxPartlyAmbiguousCoincidence = 1e-4;

constexpr std::size_t kMaxBlockHeight = 12;
constexpr std::size_t kMaxGroupHeight = 2000;
/// Where no sum of one sign shows that a group may go on.
constexpr std::size_t kMaxUnboundedGroupHeight = 60;

using Sums = SummaryScreen::Sums;
using Match = SummaryScreen::Match;

struct Candidate {
  std::size_t row;
  LabelKind label;
  SummaryEvidence evidence;

  bool isComplete() const { return evidence.coverage == Coverage::Complete; }
  bool isAnchor() const { return evidence.isTotal || evidence.isMean; }
  bool agreesWithLabel() const {
    return isComplete() &&
           ((label == LabelKind::Sum && evidence.isTotal) || (label == LabelKind::Mean && evidence.isMean));
  }
};

/// `coincidence` is the probability for all the rows that stand or fall with this one, over all positions tried.
Verdict judge(const Candidate& candidate, double coincidence) {
  if (candidate.agreesWithLabel()) return Verdict::Confirmed;
  if (candidate.label <= LabelKind::Text && !candidate.evidence.isCorroborated) return Verdict::Data;
  if (candidate.isComplete()) {
    coincidence *= candidate.label == LabelKind::None ? 10 : candidate.label == LabelKind::Text ? 1 : 0.01;
    return coincidence < kMaxConfirmedCoincidence   ? Verdict::Confirmed
           : coincidence < kMaxAmbiguousCoincidence ? Verdict::Ambiguous
                                                    : Verdict::Data;
  }
  if (candidate.label == LabelKind::None || !candidate.evidence.isTotal) return Verdict::Data;
  // Any of the columns might have been the one that matches.
  if (candidate.label == LabelKind::Text) coincidence *= 100;
  if (coincidence < kMaxPartlyConfirmedCoincidence && candidate.evidence.coverage == Coverage::InRange &&
      candidate.evidence.matchCount > 1)
    return Verdict::Confirmed;
  return coincidence < kMaxPartlyAmbiguousCoincidence ? Verdict::Ambiguous : Verdict::Data;
}

/// Rows at one end of the table that stand or fall together.
struct Block {
  std::vector<std::pair<std::size_t, Verdict>> verdicts;
  /// Of the blocks that overlap, the one with the least cost is chosen.
  double cost = HUGE_VAL;
};

/// Consecutive groups of rows and their summaries.
struct Chain {
  std::vector<Candidate> summaries;
  std::vector<std::size_t> dataRows;
  /// The index in `dataRows` at which each group starts.
  std::vector<std::size_t> groupStarts;
  double coincidence = 1;
};

/// Each search runs in both directions. A position counts rows in the direction in which summaries follow their parts.
class SummaryFinder {
 public:
  SummaryFinder(const std::vector<Column>& columns, TableEnd top, TableEnd bottom)
      : columns_(columns),
        rowCount_(columns[0].rowCount),
        ends_{bottom, top},
        verdicts_(rowCount_, Verdict::Data),
        screen_(columns),
        totals_(screen_.getTotals()) {}

  SummaryRows find() {
    if (!screen_.hasKeys() || rowCount_ < 3) return {};
    // A block would take the last groups for statistics of the first; a single group is a block if anything follows it.
    searchBothWays(&SummaryFinder::findSubtotals<2>);
    searchBothWays(&SummaryFinder::findBlock);
    searchBothWays(&SummaryFinder::findSubtotals<1>);
    searchBothWays(&SummaryFinder::findLeadingTotal);
    findInnerTotal();
    // The other rows' statistics show only once the totals are out of them.
    if (hasSummaries_) searchBothWays(&SummaryFinder::findBlock);
    searchBothWays(&SummaryFinder::findLabelledEnd);
    return collect();
  }

 private:
  void searchBothWays(void (SummaryFinder::*search)()) {
    for (const bool isUpward : {false, true}) {
      isUpward_ = isUpward;
      remainingWork_ = 15 * rowCount_ + 100'000;
      (this->*search)();
    }
  }

  std::size_t getRow(std::size_t position) const { return isUpward_ ? rowCount_ - 1 - position : position; }
  bool isData(std::size_t row) const { return verdicts_[row] < Verdict::Ambiguous; }
  bool isFixed(std::size_t row) const {
    return (row == 0 && ends_[1].isFixed) || (row + 1 == rowCount_ && ends_[0].isFixed);
  }

  RowLabel findLabel(std::size_t row) const {
    RowLabel label = findRowLabel(columns_, row);
    const bool isApart = rowCount_ - row <= ends_[0].separatedRowCount || row < ends_[1].separatedRowCount;
    if (isApart) label.kind = std::max(label.kind, LabelKind::Irregular);
    return label;
  }

  std::vector<std::size_t> listDataRows(std::size_t begin, std::size_t end) const {
    std::vector<std::size_t> rows;
    for (std::size_t position = begin; position < end; ++position) {
      if (isData(getRow(position))) rows.push_back(getRow(position));
    }
    return rows;
  }

  // The limit on work keeps the time linear where many rows pass the screen.
  Candidate evaluate(std::size_t row, std::span<const std::size_t> members) {
    const LabelKind label = findLabel(row).kind;
    if (members.empty() || members.size() > remainingWork_ || isFixed(row)) return {row, label};
    remainingWork_ -= members.size();
    return {row, label, evaluateSummaryRow(columns_, row, members, label)};
  }

  bool passesScreen(std::size_t row, Match match) const {
    return match == Match::Likely || (match == Match::IfNamed && findLabel(row).namesStatistic());
  }

  bool mayBeSum(std::size_t row, const Sums& sums) const { return passesScreen(row, screen_.matchSum(row, sums)); }

  bool mayBeAnchor(std::size_t row, const Sums& sums) const {
    return mayBeSum(row, sums) || (screen_.hasLabels() && passesScreen(row, screen_.matchMean(row, sums)));
  }

  void setVerdict(std::size_t row, Verdict verdict) {
    if (isData(row) && verdict >= Verdict::Ambiguous) screen_.addRow(row, totals_, -1);
    verdicts_[row] = std::max(verdicts_[row], verdict);
    hasSummaries_ |= verdict != Verdict::Data;
  }

  // The last rows are statistics of all the others, and one of them is the sum or the mean.
  void findBlock() {
    Sums sums = totals_;
    Block best;
    bool isNamed = screen_.hasLabels();
    for (std::size_t height = 1; height <= kMaxBlockHeight && height + 2 <= rowCount_; ++height) {
      if (!isData(getRow(rowCount_ - height))) break;
      screen_.addRow(getRow(rowCount_ - height), sums, -1);
      isNamed = isNamed && findLabel(getRow(rowCount_ - height)).namesStatistic();
      bool hasAnchor = isNamed;
      for (std::size_t i = 1; i <= height && !hasAnchor; ++i) hasAnchor = mayBeAnchor(getRow(rowCount_ - i), sums);
      if (Block block = hasAnchor ? evaluateBlock(height) : Block(); block.cost < best.cost) best = std::move(block);
      if (!screen_.hasLabels() && height >= ends_[isUpward_].separatedRowCount) break;
    }
    for (const auto& [row, verdict] : best.verdicts) setVerdict(row, verdict);
  }

  Block evaluateBlock(std::size_t height) {
    const std::vector<std::size_t> members = listDataRows(0, rowCount_ - height);
    std::vector<Candidate> candidates;
    unsigned unnamedStatistics = 0;
    double coincidence = 1;
    for (std::size_t position = rowCount_ - height; position < rowCount_; ++position) {
      const Candidate& candidate = candidates.emplace_back(evaluate(getRow(position), members));
      const bool matches = candidate.isComplete() || candidate.evidence.isTotal;
      if (!matches && candidates.size() == 1) return {};
      if (candidate.isComplete() && candidate.label < LabelKind::Statistic) {
        const unsigned statistic = 1U << candidate.evidence.statisticId;
        if ((std::exchange(unnamedStatistics, unnamedStatistics | statistic) & statistic) != 0) return {};
      }
      // Any of the statistics might have been the one that matches.
      constexpr double kStatisticCount = 15;
      if (matches)
        coincidence *= std::min(1.0, candidate.evidence.coincidence * (candidate.isAnchor() ? 1 : kStatisticCount));
    }
    Verdict verdict = Verdict::Data;
    for (const Candidate& candidate : candidates) {
      const bool hasEvidence =
          (members.size() > 2 && candidate.evidence.coincidence < 1) || candidate.agreesWithLabel();
      if (candidate.isAnchor() && hasEvidence) verdict = std::max(verdict, judge(candidate, coincidence * height));
    }
    // Without a sum or mean, every row must be named, and one match must be unlikely: `Max` and `N` are names too.
    const auto isNamedMatch = [](const Candidate& row) {
      return row.isComplete() && row.label == LabelKind::Statistic && !row.evidence.isQuantile;
    };
    constexpr double kMaxNamedCoincidence = 0.01;
    if (std::ranges::all_of(candidates, isNamedMatch) &&
        (height > 1 || candidates[0].evidence.coincidence < kMaxNamedCoincidence))
      verdict = Verdict::Confirmed;
    if (verdict == Verdict::Data) return {};

    // Rounding may hide whether the row next to the block is in it. A row must earn that by its label or its match.
    constexpr double kUnnamedRowCost = 100;
    constexpr double kNamedRowCost = 1e-4;
    Block block{.cost = coincidence};
    std::size_t ordinaryCount = 0;
    for (const Candidate& candidate : candidates) {
      const bool isNamed = candidate.label >= LabelKind::Statistic;
      const bool isExplained =
          candidate.isComplete() || isNamed ||
          (candidate.evidence.isTotal && judge(candidate, candidate.evidence.coincidence) != Verdict::Data);
      block.cost *= isNamed ? kNamedRowCost : kUnnamedRowCost;
      block.verdicts.emplace_back(candidate.row, isExplained ? verdict : Verdict::Ambiguous);
      ordinaryCount += !isExplained && candidate.label <= LabelKind::Text;
    }
    // Rows like any others after a total are rows that it leaves out.
    const bool hasTotal = std::ranges::any_of(candidates, [](const Candidate& row) { return row.evidence.isTotal; });
    return 2 * ordinaryCount + !hasTotal > height ? Block() : block;
  }

  // Groups that follow each other with no gap, each closed by its sum or mean, and then by any other statistics.
  template <std::size_t MinGroupCount>
  void findSubtotals() {
    if (!screen_.hasLabels() || (MinGroupCount == 1 && !hasSingleGroup_[isUpward_])) return;
    Chain chain;
    std::vector<std::size_t> group;
    Sums sums;
    std::size_t coveredCount = 0;
    for (std::size_t position = 0; position < rowCount_ && group.size() < kMaxGroupHeight; ++position) {
      const std::size_t row = getRow(position);
      if (!isData(row)) continue;
      if (group.empty() ? extendLastSummary(row, chain) : closeGroup(row, group, sums, chain)) {
        coveredCount = position + 1;
        group.clear();
        sums = {};
      } else {
        if (group.size() >= kMaxUnboundedGroupHeight && !screen_.canReach(std::nullopt, sums)) break;
        group.push_back(row);
        screen_.addRow(row, sums);
      }
    }
    hasSingleGroup_[isUpward_] = chain.groupStarts.size() == 1;
    if (chain.dataRows.size() < 3 || chain.groupStarts.size() < MinGroupCount) return;
    // A chain that stops early is likely to have started by chance.
    const double coincidence = chain.coincidence * (2 * coveredCount >= rowCount_ ? 1 : rowCount_);
    const bool isNamed = std::ranges::count_if(chain.summaries, &Candidate::agreesWithLabel) > 1;
    for (const Candidate& summary : chain.summaries) {
      const bool followsNamed = isNamed && summary.label > LabelKind::Text && summary.isComplete();
      // The chain as a whole bears out a row that is no evidence alone, such as the sum of one row.
      const bool isBorneOut =
          summary.isComplete() && chain.groupStarts.size() > 1 && coincidence < kMaxPartlyConfirmedCoincidence;
      setVerdict(summary.row, followsNamed || isBorneOut ? Verdict::Confirmed : judge(summary, coincidence));
    }
  }

  bool closeGroup(std::size_t row, std::span<const std::size_t> group, const Sums& sums, Chain& chain) {
    if (!(group.size() <= kMaxUnboundedGroupHeight ? mayBeAnchor(row, sums) : mayBeSum(row, sums))) return false;
    const Candidate candidate = evaluate(row, group);
    // A total of all the rows so far shows that the earlier links were chance.
    if (!chain.summaries.empty() && candidate.evidence.isTotal && isTotalOfAllRows(candidate, chain, group)) {
      chain = {};
      return false;
    }
    if (!candidate.isAnchor() || candidate.label == LabelKind::None) return false;
    // Each row of the group was tried as its end, for a sum and for a mean.
    const double coincidence = std::min(1.0, 2 * candidate.evidence.coincidence * group.size());
    const bool isExpected = candidate.agreesWithLabel() || candidate.label == LabelKind::Irregular ||
                            chain.coincidence < kMaxConfirmedCoincidence;
    constexpr double kMaxLinkCoincidence = 0.02;
    const bool isEvident = candidate.evidence.isCorroborated &&
                           coincidence < (candidate.isComplete() ? kMaxLinkCoincidence : kMaxAmbiguousCoincidence);
    if (!isEvident && !(isExpected && candidate.isComplete())) return false;
    chain.summaries.push_back(candidate);
    chain.coincidence *= coincidence;
    chain.groupStarts.push_back(chain.dataRows.size());
    chain.dataRows.insert(chain.dataRows.end(), group.begin(), group.end());
    return true;
  }

  bool isTotalOfAllRows(const Candidate& candidate, const Chain& chain, std::span<const std::size_t> group) {
    // Only earlier rows that are small beside the group can hide in its tolerance.
    if (chain.dataRows.size() > group.size() / 10) return false;
    std::vector<std::size_t> rows = chain.dataRows;
    for (const Candidate& summary : chain.summaries) rows.push_back(summary.row);
    for (const std::size_t row : group) rows.push_back(row);
    const SummaryEvidence evidence = evaluate(candidate.row, rows).evidence;
    return evidence.isTotal && evidence.coincidence < candidate.evidence.coincidence;
  }

  // Another statistic of the last group, or the sum of the last few groups.
  bool extendLastSummary(std::size_t row, Chain& chain) {
    if (chain.summaries.empty()) return false;
    const std::span<const std::size_t> dataRows = chain.dataRows;
    const auto tryMembers = [&](std::size_t start, bool needsTotal) {
      const Candidate candidate = evaluate(row, dataRows.subspan(start));
      const bool isNamed = needsTotal ? candidate.agreesWithLabel() : candidate.label >= LabelKind::Statistic;
      const bool isEvident =
          candidate.evidence.isCorroborated && candidate.evidence.coincidence < kMaxConfirmedCoincidence;
      if (!(needsTotal ? candidate.evidence.isTotal : candidate.isComplete()) || !(isNamed || isEvident)) return false;
      chain.summaries.push_back(candidate);
      return true;
    };
    if (tryMembers(chain.groupStarts.back(), false)) return true;

    Sums sums;
    std::size_t start = dataRows.size();
    for (std::size_t i = chain.groupStarts.size(); i-- > 0 && dataRows.size() - start < 10 * kMaxGroupHeight;) {
      for (; start > chain.groupStarts[i]; --start) screen_.addRow(dataRows[start - 1], sums);
      if (i + 1 < chain.groupStarts.size() && mayBeSum(row, sums) && tryMembers(start, true)) return true;
      if (!screen_.canReach(row, sums) && dataRows.size() - start > kMaxUnboundedGroupHeight) break;
    }
    return false;
  }

  // The first row is the sum of the rows after it, up to some that it leaves out. If those have the same sum, as the
  // states have after the regions, the fewer rows are totals too.
  void findLeadingTotal() {
    const std::size_t row = getRow(0);
    if (!screen_.hasLabels() || !isData(row)) return;
    Sums sums;
    for (std::size_t end = 2; end <= std::min(rowCount_, kMaxGroupHeight); ++end) {
      if (end > kMaxUnboundedGroupHeight && !screen_.canReach(row, sums)) return;
      if (isData(getRow(end - 1))) screen_.addRow(getRow(end - 1), sums);
      if (end < 3 || !mayBeSum(row, sums)) continue;
      const std::vector<std::size_t> members = listDataRows(1, end);
      Candidate candidate = evaluate(row, members);
      const double coincidence = candidate.evidence.coincidence * rowCount_;
      if (candidate.label > LabelKind::Irregular) candidate.label = LabelKind::Irregular;
      const Verdict verdict = candidate.evidence.isTotal ? judge(candidate, coincidence) : Verdict::Data;
      if (verdict == Verdict::Data) continue;
      const std::vector<std::size_t> others = listDataRows(end, rowCount_);
      const Candidate second = evaluate(row, others);
      const Verdict secondVerdict =
          second.evidence.isTotal ? std::min(verdict, judge(second, second.evidence.coincidence)) : Verdict::Data;
      for (const std::size_t part : members.size() < others.size() ? members : others) setVerdict(part, secondVerdict);
      return setVerdict(row, verdict);
    }
  }

  // A row that is the sum of all the others, as where the rows are in alphabetical order.
  void findInnerTotal() {
    if (!screen_.hasLabels()) return;
    for (const std::size_t row : screen_.findHalves(totals_)) {
      if (!isData(row) || row == 0 || row + 1 == rowCount_ || remainingWork_ < rowCount_) continue;
      std::vector<std::size_t> members = listDataRows(0, rowCount_);
      std::erase(members, row);
      const Candidate candidate = evaluate(row, members);
      if (candidate.evidence.isTotal && members.size() > 2)
        setVerdict(row, judge(candidate, candidate.evidence.coincidence * rowCount_));
      if (!isData(row)) return;
    }
  }

  // A row at the end whose label says sum or mean, and whose numbers do not.
  void findLabelledEnd() {
    for (std::size_t height = 1; screen_.hasLabels() && height <= kMaxBlockHeight && height + 2 <= rowCount_;
         ++height) {
      const std::size_t row = getRow(rowCount_ - height);
      const RowLabel label = findRowLabel(columns_, row);
      if (!label.namesStatistic() || isFixed(row)) return;
      if (label.kind == LabelKind::Statistic || !isData(row)) continue;
      // A total of more rows than the table lists is still no row of data.
      const bool exceedsSums = evaluate(row, listDataRows(0, rowCount_ - height)).evidence.exceedsSums;
      setVerdict(row,
                 label.kind == LabelKind::Sum && exceedsSums && rowCount_ > 4 ? Verdict::Ambiguous : Verdict::Labelled);
    }
  }

  // A summary has some text that no row of data has, unless it has no text at all. `Average` may be a level.
  SummaryRows collect() const {
    SummaryRows found;
    if (!hasSummaries_) return found;
    std::vector<char> isDistinct(rowCount_);
    bool hasText = false;
    for (const Column& column : columns_) {
      const bool isText = column.kind == ColumnKind::Categorical;
      hasText |= isText;
      std::vector<std::size_t> counts(column.levels.size());
      std::vector<char> isDataLevel(column.levels.size());
      for (std::size_t row = 0; row < rowCount_ && isText; ++row) {
        if (std::isnan(column.values[row])) continue;
        const auto level = static_cast<std::size_t>(column.values[row]);
        ++counts[level];
        isDataLevel[level] |= isData(row);
      }
      for (std::size_t row = 0; row < rowCount_; ++row) {
        if (std::isnan(column.values[row])) {
          isDistinct[row] |= !column.isEmpty();
        } else if (isText) {
          const auto level = static_cast<std::size_t>(column.values[row]);
          isDistinct[row] |= counts[level] == 1 || !isDataLevel[level];
        }
      }
    }
    for (std::size_t row = 0; row < rowCount_; ++row) {
      if (verdicts_[row] == Verdict::Data || (hasText && !isDistinct[row])) continue;
      (verdicts_[row] == Verdict::Confirmed   ? found.confirmed
       : verdicts_[row] == Verdict::Ambiguous ? found.ambiguous
                                              : found.labelled)
          .push_back(row);
    }
    return found;
  }

  const std::vector<Column>& columns_;
  std::size_t rowCount_;
  /// The end at which a search in each direction stops.
  std::array<TableEnd, 2> ends_;
  std::vector<Verdict> verdicts_;
  SummaryScreen screen_;
  /// Over the rows of data.
  Sums totals_;
  /// A count of member rows, for the current search.
  std::size_t remainingWork_ = 0;
  bool hasSummaries_ = false;
  /// For each direction: the search for subtotals found just one.
  std::array<bool, 2> hasSingleGroup_{};
  bool isUpward_ = false;
};

}  // namespace

SummaryRows findSummaryRows(const std::vector<Column>& columns, TableEnd top, TableEnd bottom) {
  return SummaryFinder(columns, top, bottom).find();
}

}  // namespace betahat
