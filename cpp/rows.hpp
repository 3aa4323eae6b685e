// The byte loops that carry 9x9 puzzles from a file's text to the solver and back.
#pragma once

#include <nanobind/nanobind.h>

namespace sudokit {

// Adds scan_rows and weave_rows to the module. src/sudokit/_native.pyi describes them.
void bind_rows(nanobind::module_& module);

}  // namespace sudokit
