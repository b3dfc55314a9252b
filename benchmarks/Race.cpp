#include "benchmarks/Race.h"

#include "benchmarks/Usage.h"
#include "fuzz/guided/Engine.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test)(const uint8_t *, size_t));

namespace vksmith::benchmarks {
namespace {

/// In memory that outlasts a crash of the campaign.
struct Board {
  Score score;
  bool isInFaultyLaunch = false, isFinished = false;
  Progress::Name problem;
};

class Runner {
public:
  Runner(const Race &race, Board &board) : race(race), board(board) {}

  [[noreturn]] void run() {
    check::Hooks hooks;
    if (race.fault) {
      hooks.launch = std::bind_front(&Runner::launchWithFault, this);
      setenv(kFaultVariable, race.fault->name.c_str(), 1);
    }
    harness = orGiveUp(guided::Harness::open(race.settings, hooks));
    start = cpuSecondsSoFar();
    if (race.isGuided)
      runGuided();
    for (uint64_t index = 0;; ++index) {
      generator::Choices steering(~uint64_t{race.seed}, index), choices(race.seed, index);
      test(generate(choices, harness->steeredOptions(steering)));
    }
  }

private:
  template <typename T>
  T orGiveUp(llvm::Expected<T> value) {
    if (value)
      return std::move(*value);
    board.problem.set(llvm::toString(value.takeError()));
    std::_Exit(1);
  }

  runtime::Result<runtime::LaunchReport> launchWithFault(runtime::Device &device,
                                                         const runtime::Launch &launch) {
    constexpr unsigned kHangSeconds = 30;
    if (!plants)
      return device.launch(launch);
    alarm(kHangSeconds);
    runtime::Result<runtime::LaunchReport> report =
        race.fault->launch(device, launch, board.isInFaultyLaunch);
    board.score.plantedLaunches += board.isInFaultyLaunch;
    alarm(0);
    return report;
  }

  /// As a campaign would judge it.
  bool isNewFailure(const std::string &program, const CheckResult &failure) {
    if (failure.verdict != Verdict::Mismatch || harness->knownFaultBehind(program).empty())
      return true;
    plants = false;
    board.score.takenForKnown += harness->check(program).verdict == Verdict::Pass;
    plants = true;
    return false;
  }

  /// Returns whether it passed. Ends the process once the race is over.
  bool test(const std::string &program) {
    Score &score = board.score;
    bool wasDetected = score.isDetected, showsFault = false;
    score.cases += !wasDetected;
    board.isInFaultyLaunch = false;
    CheckResult result = harness->check(program);
    if (result.verdict == Verdict::Pass) {
      for (auto [all, last, count] :
           llvm::zip(reached, harness->features.reached, score.features)) {
        llvm::set_union(all, last);
        count = all.size();
      }
    } else if (isFailure(result.verdict) && race.fault) {
      // A launch that differs is the last of its case.
      showsFault = board.isInFaultyLaunch && isNewFailure(program, result);
    } else if (isFailure(result.verdict)) {
      if (const triage::Finding *finding = orGiveUp(harness->file(program, result))) {
        ++score.findings;
        score.wrongResults += finding->result.verdict == Verdict::Mismatch;
      }
    }
    double seconds = cpuSecondsSoFar() + harness->workerCpuSeconds() - start;
    if (!wasDetected)
      score.cpuSeconds = seconds;
    score.isDetected |= showsFault;
    if (showsFault && score.reduced < race.reductions) {
      ++score.reduced;
      score.findings += orGiveUp(harness->file(program, result)) != nullptr;
    }
    board.isFinished =
        (score.isDetected && score.reduced == race.reductions) || seconds >= race.cpuSeconds;
    if (board.isFinished)
      std::_Exit(0);
    return result.verdict == Verdict::Pass;
  }

  void runGuided() {
    static Runner *running;
    running = this;
    guided::attach(*harness);
    // The alarm is ours, and a crash needs no artifact.
    std::vector<std::string> flags = {race.settings.executable,
                                      "-seed=" + std::to_string(race.seed), "-timeout=0",
                                      "-handle_segv=0", "-handle_abrt=0"};
    std::vector<char *> pointers;
    llvm::transform(flags, std::back_inserter(pointers), [](auto &flag) { return flag.data(); });
    int count = static_cast<int>(pointers.size());
    char **arguments = pointers.data();
    std::_Exit(LLVMFuzzerRunDriver(&count, &arguments, [](const uint8_t *data, size_t size) {
      guided::Harness &harness = *running->harness;
      if (std::string program = harness.programOf({data, size});
          program.empty() || !running->test(program))
        return -1;
      guided::publish(harness.features);
      return 0;
    }));
  }

  const Race &race;
  Board &board;
  std::unique_ptr<guided::Harness> harness;
  decltype(guided::Features::reached) reached;
  double start = 0;
  bool plants = true;
};

} // namespace

llvm::Expected<Score> run(const Race &race) {
  void *shared =
      mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  pid_t child = shared == MAP_FAILED ? -1 : fork();
  if (child < 0)
    return llvm::createStringError("cannot start a process: " + llvm::sys::StrError());
  // Zeroed memory is an empty board.
  Board &board = *static_cast<Board *>(shared);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    Runner(race, board).run();
  }
  llvm::scope_exit unmap([&] { munmap(shared, sizeof(Board)); });
  int status = 0;
  rusage usage = {};
  llvm::sys::RetryAfterSignal(-1, wait4, child, &status, 0, &usage);
  if (!board.problem.str().empty())
    return llvm::createStringError(board.problem.str());
  if (!board.isFinished && !board.isInFaultyLaunch)
    return llvm::createStringError("the campaign ended by itself, with wait status %d", status);
  // A crash or a hang in a faulty launch is a verdict too.
  if (!board.isFinished && !board.score.isDetected) {
    board.score.isDetected = true;
    board.score.cpuSeconds = static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec + 1);
  }
  return board.score;
}

} // namespace vksmith::benchmarks
