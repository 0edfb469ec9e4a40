cmake_minimum_required(VERSION 3.25)
project(betahat CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(BETAHAT_HEADERS "" CACHE PATH "Folder that holds Eigen/, boost/ and fast_float/")
option(BETAHAT_SANITIZE "Build under AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BETAHAT_FUZZ "Build the libFuzzer targets instead of the tests" OFF)

# Fused multiply-add would break the error-free transformations, and give other bits on other hardware.
add_compile_options(-ffp-contract=off)
# A square root that may set errno keeps its loop from being vectorized.
add_compile_options(-fno-math-errno)
add_compile_options(-Wall -Wextra -Wno-sign-compare -Wno-missing-field-initializers -Werror)
if(EMSCRIPTEN)
  # Eigen has no WebAssembly back end; Emscripten translates its SSE one.
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions -flto)
  add_link_options(-msimd128 -fwasm-exceptions -flto -Wno-version-check --no-entry)
endif()
if(BETAHAT_SANITIZE)
  add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all)
  # Checked loops cannot be vectorized as their pragmas ask.
  add_compile_options(-Wno-pass-failed)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER core_sources EXCLUDE REGEX /src/bindings/)
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC src)
target_include_directories(core SYSTEM PUBLIC ${BETAHAT_HEADERS})

if(EMSCRIPTEN)
  file(GLOB binding_sources CONFIGURE_DEPENDS src/bindings/*.cpp)
  add_executable(engine ${binding_sources})
  # The engine is a download, so all is compiled for size except what these lists of patterns name.
  function(optimize level)
    list(JOIN ARGN "|" pattern)
    set(sources ${core_sources} ${binding_sources})
    list(FILTER sources INCLUDE REGEX "/src/(${pattern})\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS ${level})
  endfunction()
  optimize(-Oz .*)
  # What every small fit runs, and what the table reader does once for each row or distinct text.
  optimize(-Os
    bindings/message bindings/host.* bindings/fit_bindings formula/formula formula/parser formula/terms
    design/centring design/layout design/rows design/schema design/survey solve/.* inference/estimates inference/summary
    inference/state inference/covariance design/catalog design/program design/input_error design/outliers
    table/cell_reading table/date_cell table/levels table/number_cell table/survey table/values
    table/region table/sample table/summary_evidence table/summary_rows table/suffixes)
  # Only outliers reach this, and its loops are in the kernels.
  optimize(-Oz solve/deletion)
  # Loops over rows, cells or whole matrices.
  optimize(-O3
    table/body table/cell table/column_cells table/row_reader table/summary_screen table/text table/text_pool
    base/wide_matrix design/encoder design/evaluator design/range solve/kernels solve/projector
    inference/predict inference/sandwich diagnostics/breusch_pagan diagnostics/diagnose diagnostics/fitted_rows
    diagnostics/lack_of_fit choosing/subset_factor)
  target_link_libraries(engine PRIVATE core embind)
  target_link_options(engine PRIVATE
    # One module that starts synchronously: bundlers lose a separate .wasm, and `node` in the list breaks webpack.
    -sMODULARIZE -sEXPORT_ES6 -sSINGLE_FILE -sENVIRONMENT=web,worker -sWASM_ASYNC_COMPILATION=0
    # No eval, so that a content security policy needs only 'wasm-unsafe-eval'.
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    # The deepest formula allowed needs more stack than the default, and an overflow would pass unseen.
    -sSTACK_SIZE=1MB -sINITIAL_HEAP=4MB -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0
    -sEXPORTED_FUNCTIONS=_malloc -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPF64 -sINCOMING_MODULE_JS_API=[])

  add_executable(kernels EXCLUDE_FROM_ALL tests/bench/kernels.cpp)
  set_target_properties(kernels PROPERTIES SUFFIX .mjs)
  target_link_libraries(kernels PRIVATE core)
  target_link_options(kernels PRIVATE -sSTACK_SIZE=1MB)
elseif(BETAHAT_FUZZ)
  # The fuzzers need only the stages that read text, which compile far sooner than the solver does.
  file(GLOB reader_sources CONFIGURE_DEPENDS src/base/*.cpp src/table/*.cpp src/formula/*.cpp)
  set_property(TARGET core PROPERTY SOURCES ${reader_sources})
  target_compile_options(core PUBLIC -fsanitize=fuzzer-no-link)
  foreach(fuzzer table_fuzzer formula_fuzzer)
    add_executable(${fuzzer} tests/fuzz/${fuzzer}.cpp)
    target_link_libraries(${fuzzer} PRIVATE core -fsanitize=fuzzer)
  endforeach()
else()
  find_package(Catch2 3 REQUIRED)
  file(GLOB test_sources CONFIGURE_DEPENDS tests/core/*.cpp)
  add_executable(core_tests ${test_sources})
  target_link_libraries(core_tests PRIVATE core Catch2::Catch2WithMain)
endif()
