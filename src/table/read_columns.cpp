#include "table/read_columns.hpp"

#include <algorithm>
#include <cmath>

#include "base/wording.hpp"
#include "table/column_draft.hpp"
#include "table/factor_checks.hpp"

namespace betahat {
namespace {

// Whether the plain numbers, which were read at once, can stand as they are.
bool needsSpelling(const ColumnCells& cells, const Survey& survey, const ColumnPlan& plan,
                   std::optional<std::size_t> choice) {
  if (cells.plainCount() == 0) return false;
  if (survey.needsSpelling || survey.hasScaledNumbers || (!plan.kind && mayHaveMergedCodes(cells))) return true;
  if (survey.kind != ColumnKind::Numeric || !choice || survey.measured || survey.unit == "%") return true;
  return choice == 0 ? cells.plainCount(Shape::Comma) + cells.plainCount(Shape::CommaOrGroup) > 0
                     : cells.plainCount(Shape::Point) + cells.plainCount(Shape::PointOrGroup) > 0;
}

// A mark such as -999 stands for that number however it is spelled.
void dropMissingNumbers(Column& column, const ReadOptions& options) {
  for (const std::string& mark : options.missing) {
    const double number = readCell(mark, {}).values[column.format.decimal == DecimalMark::Comma];
    if (std::isnan(number)) continue;
    std::size_t count = 0;
    for (double& value : std::span(column.values.get(), column.rowCount)) {
      if (value != number) continue;
      value = kNoValue;
      ++count;
    }
    if (count > 0) column.missing.push_back({mark, count});
  }
}

Column finishColumn(ColumnCells& cells, const Survey& survey, const ColumnPlan& plan, const Conventions& conventions,
                    const ReadOptions& options) {
  ColumnDraft draft(plan.name, cells, survey, options);
  if (cells.dittoCount() > 0)
    draft.note("ditto-marks",
               concat({"the cell above was repeated for ", counted(cells.dittoCount(), "ditto mark"), "."}));
  if (survey.kind == ColumnKind::Categorical) {
    readLevels(draft, plan.levels);
    if (!plan.kind) checkDigitPattern(draft);
    return draft.finish();
  }
  const auto choice = conventions.choose(survey);
  readValues(draft, choice);
  if (survey.kind == ColumnKind::Numeric && choice && !plan.kind)
    checkMergedCodes(draft, static_cast<DecimalMark>(*choice));
  Column column = draft.finish();
  const bool known = choice && conventions.isKnown(survey);
  if (survey.kind == ColumnKind::Numeric) {
    if (known) column.format.decimal = static_cast<DecimalMark>(*choice);
    column.hasAssumedDecimal =
        known && !survey.votes.winner() && survey.eitherWithPoint > 0 && !conventions.hasDecimalEvidence();
    dropMissingNumbers(column, options);
  } else {
    column.format.dateOrder = known ? static_cast<DateOrder>(*choice) : options.format.dateOrder;
    if (survey.votes.winner() || survey.votes.either > 0) column.writtenOrder = column.format.dateOrder;
  }
  return column;
}

class TerminatedCells final : public CellSource {
 public:
  explicit TerminatedCells(std::string_view text) : text_(text), rows_(std::ranges::count(text, '\0')) {}

  std::size_t mostRows() const override { return rows_; }

  void fill(std::span<ColumnCells* const> columns) override {
    for (std::string_view rest = text_; columns[0]->rowCount() < rows_;) {
      const std::size_t length = rest.find('\0');
      columns[0]->add(makeCell(rest.substr(0, length)));
      rest.remove_prefix(length + 1);
    }
  }

 private:
  std::string_view text_;
  std::size_t rows_;
};

Conventions createConventions(FormatEvidence evidence, std::span<const Survey> surveys, const ReadOptions& options,
                              char delimiter) {
  for (const Survey& survey : surveys) evidence.add(survey);
  return {evidence, options.format, delimiter};
}

}  // namespace

std::vector<Column> readColumns(CellSource& source, const std::vector<ColumnPlan>& plans, const ReadOptions& options,
                                char delimiter, const FormatEvidence& otherColumns) {
  const std::size_t width = plans.size();
  const std::size_t mostRows = source.mostRows();
  std::vector<std::unique_ptr<ColumnCells>> cells(width);
  std::vector<ColumnCells*> wanted(width);
  std::vector<Survey> surveys(width);
  const auto want = [&](std::size_t i, bool spelled) {
    cells[i].reset();
    const bool hasDittoLevel = plans[i].levels && std::ranges::any_of(*plans[i].levels, isDittoMark);
    cells[i] = std::make_unique<ColumnCells>(mostRows, spelled, !hasDittoLevel);
    wanted[i] = cells[i].get();
  };
  for (std::size_t i = 0; i < width; ++i)
    want(i, plans[i].kind ? plans[i].kind != ColumnKind::Numeric : plans[i].likelyText);

  // Nearly always one round. A column that has been spelled out is not read again, so the rounds end.
  for (bool again = true; again;) {
    source.fill(wanted);
    for (std::size_t i = 0; i < width; ++i) {
      if (std::exchange(wanted[i], nullptr)) surveys[i] = surveyColumn(*cells[i], plans[i].kind, options);
    }
    const Conventions conventions = createConventions(otherColumns, surveys, options, delimiter);
    again = false;
    for (std::size_t i = 0; i < width; ++i) {
      if (!needsSpelling(*cells[i], surveys[i], plans[i], conventions.choose(surveys[i]))) continue;
      want(i, true);
      again = true;
    }
  }

  const Conventions conventions = createConventions(otherColumns, surveys, options, delimiter);
  std::vector<Column> columns(width);
  for (std::size_t i = 0; i < width; ++i) {
    columns[i] = finishColumn(*cells[i], surveys[i], plans[i], conventions, options);
    surveys[i] = {};
    cells[i].reset();
  }
  return columns;
}

Column readCells(std::string_view cells, const ColumnPlan& plan, const ReadOptions& options,
                 const FormatEvidence& otherColumns) {
  TerminatedCells source(cells);
  return std::move(readColumns(source, {plan}, options, 0, otherColumns)[0]);
}

void addFormatEvidence(std::string_view cells, FormatEvidence& evidence) {
  TerminatedCells source(cells);
  ColumnCells column(source.mostRows(), false, true);
  source.fill(std::array{&column});
  evidence.add(surveyColumn(column, std::nullopt, {}));
}

}  // namespace betahat
