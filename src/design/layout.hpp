// The columns of the design matrix: their order, their names, and how the solver's working columns relate to them.
//
// A working column is a design column whose bases are centred, as far as the model's earlier columns make up the
// difference, and scaled. So a cubic in the year is solved as one in (year - 2010), and mapped back exactly.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/wide_matrix.hpp"
#include "design/schema.hpp"

namespace betahat {

/// How a factor enters a term.
struct Coding {
  std::size_t factor = 0;
  /// 0 if every level has a column; 1 if the reference has none.
  std::size_t skipped = 1;
  std::size_t width = 0;
  /// How far apart the columns of successive levels lie.
  std::size_t stride = 0;
};

/// A multiple of an earlier slot that centring adds to a slot.
struct Lowering {
  /// Which of the earlier slot's columns make up a cell. All but the first are for slots of at most one factor.
  enum class Route {
    SameCell,
    /// A factor with all its levels makes up the slot that has none.
    AllCells,
    /// From contrasts to all levels.
    NextCell,
    /// From all levels to contrasts. The reference level is the slot without the factor, less all of them.
    PreviousCell,
    FirstCellOnly,
  };

  std::size_t slot = 0;
  Wide multiple;
  /// Whether rounding of the inputs reaches the slot in this measure.
  bool carriesRounding = false;
  Route route = Route::SameCell;
  /// Whether the rounding that it carries is to float32.
  bool carriesFloat32Rounding = false;
};

/// The columns that are one monomial times the indicators of some cells. A row has a value in at most one of them.
struct Slot {
  Monomial monomial;
  std::vector<Coding> codings;
  std::size_t firstColumn = 0;
  /// The design's values are 2 to this power times the solver's.
  int exponent = 0;
  std::vector<Lowering> lowerings;
  /// Empty unless a factor is nested, when only some cells have a column: per cell, the level of each coded factor.
  std::vector<std::vector<std::size_t>> cellLevels;
  /// The column of each of those cells.
  std::vector<std::size_t> cellColumns;

  std::size_t columnOf(std::size_t cell) const;
};

struct DesignColumn {
  /// kAbsent for the intercept and for the solver's own columns.
  std::size_t term = kAbsent;
  std::size_t slot = 0;
  std::size_t cell = 0;
  /// For each variable of the term, its level or which of its columns.
  std::vector<std::size_t> picks;
};

struct DesignLayout {
  std::vector<Slot> slots;
  /// The coefficients' columns, then the response and, in a model without an intercept, a column of ones.
  std::vector<DesignColumn> columns;
  std::size_t coefficientCount = 0;
  /// The first column of each term, then coefficientCount.
  std::vector<std::size_t> termStarts;

  std::size_t response() const { return coefficientCount; }
  const Slot& slotOf(std::size_t column) const { return slots[columns[column].slot]; }
  int exponentOf(std::size_t column) const { return slotOf(column).exponent; }

  /// Working column j is design column j plus, for each call, `multiple` times design column i; all scaled.
  template <class Visit>
  void forEachLowering(std::size_t j, Visit visit) const {
    using enum Lowering::Route;
    const std::size_t cell = columns[j].cell;
    for (Lowering lowering : slotOf(j).lowerings) {
      const Slot& target = slots[lowering.slot];
      const bool isReference = lowering.route == PreviousCell && cell == 0;
      const bool toAll = isReference || lowering.route == AllCells;
      if (lowering.route == FirstCellOnly && cell > 0) continue;
      if (isReference) lowering.multiple = -lowering.multiple;
      const std::size_t first = toAll ? 0 : cell + (lowering.route == NextCell) - (lowering.route == PreviousCell);
      for (std::size_t i = first; i < (toAll ? target.codings[0].width : first + 1); ++i)
        visit(target.columnOf(i), lowering);
    }
  }
};

/// Where a factor loses its reference level.
enum class Contrasts {
  AsInR,
  /// Only where the rest of its term is a term too, or is the intercept. No other term's leaving changes that.
  WhereMarginIsTerm,
};

/// In R's order.
DesignLayout layOut(const Schema& schema, Contrasts contrasts = Contrasts::AsInR);

constexpr std::string_view kInterceptName = "(Intercept)";

/// The column's level of each factor of the schema; kAbsent for a factor that its term lacks.
std::vector<std::size_t> getFactorLevels(const DesignColumn& column, const Schema& schema);

/// One level or column of a variable, such as `sex[M]`.
std::string nameOf(std::size_t variable, std::size_t pick, const Schema& schema);

/// Such as `time:sex[M]`.
std::string nameOf(const DesignColumn& column, const Schema& schema);

void multiplyInto(Monomial& product, const Monomial& monomial);

}  // namespace betahat
