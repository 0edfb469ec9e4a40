// Finds the columns that would make a misleading factor. Each check sets the column's `factorProblem`.
#pragma once

#include "table/column_draft.hpp"

namespace betahat {

/// Whether two of the plain numbers may be different codes with one value, which only their texts can tell.
bool mayHaveMergedCodes(const ColumnCells& cells);

/// Codes such as `3.1` and `3.10`, `010` and `10`, or identifiers past 2⁵³, which are one number.
void checkMergedCodes(ColumnDraft& draft, DecimalMark decimal);

/// Texts with digits in one pattern and nearly a level for each row: numbers in a notation that was not recognized.
void checkDigitPattern(ColumnDraft& draft);

}  // namespace betahat
