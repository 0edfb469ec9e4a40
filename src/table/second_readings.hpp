// Evidence from a whole column that cells which read well alone mean something else.
#pragma once

#include <cstdint>
#include <span>

#include "table/cell_reading.hpp"
#include "table/column_cells.hpp"

namespace betahat {

/// `Strong` outweighs what other columns show, and `Weak` only a default.
enum class Suspicion : std::uint8_t { None, Weak, Strong };

/// That `1.200` has a mark between thousands, because it stands beside `850`: a fixed count of decimals would have
/// given `850.000`, and a varying one `1.2`. It needs every cell as text.
Suspicion suspectThousands(const ColumnCells& cells, std::span<const CellReading> readings);

/// That `1,2` and `2,4` list the codes that other cells hold alone, as answers to a multiple choice do.
Suspicion suspectCodeLists(const ColumnCells& cells, std::span<const CellReading> readings);

/// Whether cells such as `Jan-21` are days of one year rather than months, by the way that they follow each other.
bool areDaysOfMonths(std::span<const CellReading> readings);

}  // namespace betahat
