// The search around the lanes: stacks, guesses, loading puzzles and sharing work.
//
// This file is compiled with one instruction set's flags. It uses no template of the standard
// library, because the linker could pick this file's copy of one for the whole program.
#include "kernel.hpp"

#include "boards.hpp"

namespace sudokit::SUDOKIT_ISA {
namespace {

// Guesses without a solution after which a puzzle is left to the weighted search. The hardest
// known puzzles need under a thousand; some sparse boards would need millions.
constexpr int kGuessBudget = 2048;
// The smaller budget within which an ambiguous puzzle must show its solutions in a single lane.
constexpr int kOrderedBudget = 200;
// A lane guesses after a round that solved no more cells than this. Waiting until nothing changes
// would save a few guesses but cost more rounds, above all where most branches hold solutions.
constexpr int kStallWhenSolving = 5, kStallWhenCounting = 12;
constexpr int kRoundsPerPoll = 128;
constexpr LaneSet kAllLanes = LaneSet(~0ull >> (64 - kLanes));

constexpr LaneSet only(int lane) { return LaneSet{1} << lane; }
inline int first_lane(LaneSet lanes) { return __builtin_ctz(lanes); }

// One puzzle under way.
struct Job {
  std::size_t row;
  std::uint64_t limit, found;
  int guesses;  // since the last solution
  LaneSet lanes;
  // Whether it has been one lane's depth-first search within the smaller budget. Only then are its
  // solutions the same whatever the other lanes hold and however many there are.
  bool ordered;
};

// An eager pass lets a job leave order. It settles every puzzle with at most one solution, where
// order cannot matter, and the ambiguous ones that stayed in order. An ordered pass does the rest.
enum class Pass { kEager, kOrdered };

class Scheduler {
 public:
  Scheduler(const Block& block, std::uint64_t limit) : block_(block), limit_(limit) {}

  // Takes the kPending rows. False if it was stopped.
  bool run(Pass pass, Stop& stop) {
    pass_ = pass;
    next_row_ = 0;
    has_leftovers_ = false;
    for (int lane = 0; lane < kLanes; ++lane) {
      top_[lane] = base(lane);
      for (int slot = 0; slot < kSlots; ++slot) top_[lane][slot] = 0;
    }
    employ_idle_lanes();
    const int stall = limit_ > 2 ? kStallWhenCounting : kStallWhenSolving;
    bool rows_changed = true;
    for (unsigned round = 1; busy_; ++round) {
      if (round % kRoundsPerPoll == 0 && stop.requested()) return false;
      if (rows_changed) boards_.load(top_);
      rows_changed = respond(boards_.run_round(stall));
    }
    return true;
  }

  bool has_leftovers() const { return has_leftovers_; }
  const Job& first_job() const { return jobs_[0]; }

 private:
  // Each guess solves a cell, so a stack is never deeper than this.
  static constexpr int kDepth = kCells + 1;
  static constexpr int kStep = kLanes * kRowStride;  // from a row to the next in its stack

  std::int16_t* base(int lane) { return stacks_ + lane * kRowStride; }

  // Acts on the end of a round, and says whether any lane has a new position.
  bool respond(Outcome outcome) {
    const LaneSet stalled = outcome.stalled & busy_, ended = outcome.dead | outcome.solved;
    if (!(stalled | (ended & busy_))) return false;
    const Vec cells = stalled ? boards_.choose_cells() : Vec{};
    boards_.store(top_);
    // A job that finishes frees all its lanes, so each loop keeps to those that are still busy.
    for (LaneSet rest = outcome.solved; rest &= busy_; rest &= rest - 1) accept(first_lane(rest));
    for (LaneSet rest = ended; rest &= busy_; rest &= rest - 1) pop(first_lane(rest));
    for (LaneSet rest = stalled; rest &= busy_; rest &= rest - 1) {
      guess(first_lane(rest), cells[first_lane(rest)]);
    }
    employ_idle_lanes();
    return true;
  }

  void accept(int lane) {
    Job& job = *job_[lane];
    std::uint8_t* out = job.found == 0   ? block_.solutions
                        : job.found == 1 ? block_.others
                                         : nullptr;
    if (out) write_solution(out + job.row * kCells, top_[lane]);
    job.guesses = 0;
    if (++job.found == job.limit) finish(job, job.ordered ? verdict(job) : kPending);
  }

  void pop(int lane) {
    if (top_[lane] != bottom_[lane]) {
      top_[lane] -= kStep;
      return;
    }
    Job& job = *job_[lane];
    busy_ &= ~only(lane);
    job.lanes &= ~only(lane);
    if (!job.lanes) finish(job, verdict(job));
  }

  // The row stays on the stack without the cell's lowest digit, and a copy goes on with it.
  void guess(int lane, int cell) {
    Job& job = *job_[lane];
    if (++job.guesses > kOrderedBudget) [[unlikely]] {
      if (pass_ == Pass::kOrdered) return finish(job, kTooHard);
      leave_order(job);
      if (job.guesses > kGuessBudget) return finish(job, kPending);
    }
    std::int16_t *later = top_[lane], *now = top_[lane] += kStep;
    copy_row(now, later);
    later[cell] &= later[cell] - 1;
    now[cell] ^= later[cell];
  }

  // Out of order, a first solution stands only once it is proved to be the only one.
  static void leave_order(Job& job) {
    job.ordered = false;
    if (job.limit == 1) job.limit = 2;
  }

  Code verdict(const Job& job) const {
    if (job.found == 0) return kUnsolvable;
    return !block_.prove_unique ? kSolved : job.found == 1 ? kUnique : kMultiple;
  }

  void finish(Job& job, Code code) {
    block_.codes[job.row] = code;
    has_leftovers_ |= code == kPending;
    busy_ &= ~job.lanes;
  }

  void employ_idle_lanes() {
    for (; busy_ != kAllLanes && next_row_ < block_.rows; ++next_row_) {
      if (block_.codes[next_row_] != kPending) continue;
      const int lane = first_lane(~busy_);
      jobs_[lane] = {next_row_, limit_, 0, 0, 0, true};
      read_puzzle(enlist(lane, jobs_[lane]), block_.puzzles + next_row_ * kCells);
    }
    if (pass_ == Pass::kEager && busy_ != kAllLanes) share_work();
  }

  // With no puzzle left to load, idle lanes take the oldest untried branches of busy ones. This
  // serves the end of a batch, a single hard puzzle and counting alike.
  void share_work() {
    for (LaneSet givers = busy_; givers && busy_ != kAllLanes;) {
      const int giver = first_lane(givers);
      if (top_[giver] == bottom_[giver]) {
        givers &= givers - 1;
        continue;
      }
      leave_order(*job_[giver]);
      copy_row(enlist(first_lane(~busy_), *job_[giver]), bottom_[giver]);
      bottom_[giver] += kStep;
    }
  }

  // Puts an idle lane on a job, and returns the row to fill.
  std::int16_t* enlist(int lane, Job& job) {
    busy_ |= only(lane);
    job.lanes |= only(lane);
    job_[lane] = &job;
    return top_[lane] = bottom_[lane] = base(lane);
  }

  Boards boards_;
  const Block block_;
  const std::uint64_t limit_;
  Pass pass_;
  std::size_t next_row_;
  bool has_leftovers_;
  LaneSet busy_ = 0;
  Job jobs_[kLanes];  // by the lane that loaded the puzzle
  Job* job_[kLanes];
  std::int16_t *top_[kLanes], *bottom_[kLanes];  // a lane works on its top row
  // The stacks are interleaved, so that the shallow rows of all of them lie close together.
  alignas(64) std::int16_t stacks_[kDepth * kStep];
};

// The stacks are too large for a thread's own stack on some systems.
struct OnHeap {
  Scheduler* const scheduler;
  ~OnHeap() { delete scheduler; }
};

void solve(const Block& block, Stop& stop) {
  const OnHeap heap{new Scheduler(block, block.prove_unique ? 2 : 1)};
  Scheduler& scheduler = *heap.scheduler;
  if (scheduler.run(Pass::kEager, stop) && scheduler.has_leftovers()) {
    scheduler.run(Pass::kOrdered, stop);
  }
}

bool count(const std::uint8_t* puzzle, std::uint64_t limit, std::uint64_t& found, Stop& stop) {
  std::uint8_t code = kPending;
  const OnHeap heap{new Scheduler({puzzle, nullptr, &code, 1, true}, limit)};
  heap.scheduler->run(Pass::kEager, stop);
  found = heap.scheduler->first_job().found;
  if (found < limit) return code != kPending;
  found = limit;
  return true;
}

}  // namespace

#define SUDOKIT_QUOTE(name) #name
#define SUDOKIT_NAME(name) SUDOKIT_QUOTE(name)
extern constinit const Kernel kernel{SUDOKIT_NAME(SUDOKIT_ISA), solve, count};

}  // namespace sudokit::SUDOKIT_ISA
