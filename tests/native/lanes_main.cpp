// Runs one lane kernel without Python, so that a cross-compiled one can be tested in an emulator.
// Reads puzzles as 81 bytes each, and writes their codes, their solutions, then each one's count
// of solutions up to 200 as a byte (255 if the lanes gave up).
#include <cstdio>
#include <vector>

#include "lanes/kernel.hpp"

namespace sudokit::SUDOKIT_ISA {
extern const Kernel kernel;
}

int main() {
  struct Never final : sudokit::Stop {
    bool requested() override { return false; }
  } never;
  const sudokit::Kernel& kernel = sudokit::SUDOKIT_ISA::kernel;
  std::vector<std::uint8_t> puzzles;
  for (int byte; (byte = std::getchar()) != EOF;) puzzles.push_back(std::uint8_t(byte));
  const std::size_t rows = puzzles.size() / 81;
  std::vector<std::uint8_t> out(rows + puzzles.size());
  kernel.solve({puzzles.data(), out.data() + rows, out.data(), rows, true}, never);
  for (std::size_t row = 0; row < rows; ++row) {
    std::uint64_t found = 0;
    out.push_back(kernel.count(&puzzles[81 * row], 200, found, never) ? found : 255);
  }
  std::fwrite(out.data(), 1, out.size(), stdout);
}
