// Times the reference, the runtime and compiled kernels, each beside its baseline.
#include "benchmarks/speed/Rows.h"
#include "conformance/process/Catalog.h"
#include "conformance/process/WorkerMain.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <CLI/CLI.hpp>

#include <sys/wait.h>
#include <unistd.h>

using namespace vksmith;
using namespace vksmith::speed;

namespace {

/// Whether a target bounds our time over the baseline's, or the inverse.
enum class Ratio : uint8_t { Time, Speed };

struct Row {
  const char *name, *baseline;
  Samples (*run)(const Settings &);
  Ratio ratio;
  double target, gpuTarget = target;
};

constexpr Row kRows[] = {
    {"reference", "scalar native loops", referenceRow, Ratio::Time, 6},
    {"reference-cores", "itself on one core", referenceThreadsRow, Ratio::Speed, 1.8},
    {"launch", "hand-written Vulkan", launchRow, Ratio::Time, 1.25},
    {"launch-host", "hand-written Vulkan", hostLaunchRow, Ratio::Time, 1.25},
    {"launch-chain", "one submission", chainRow, Ratio::Time, 1.5},
    {"launch-cold", "a new device each", coldLaunchRow, Ratio::Speed, 200, 2000},
    {"kernel-triad", "GLSL", triadRow, Ratio::Speed, 0.95},
    {"kernel-reduction", "GLSL", reductionRow, Ratio::Speed, 0.95},
    {"kernel-matmul", "GLSL", matmulRow, Ratio::Speed, 0.95},
    {"kernel-mma", "GLSL", mmaRow, Ratio::Speed, 0.95},
    {"kernel-mma-gain", "our tiled matmul", mmaOverScalarRow, Ratio::Speed, 4},
};

double medianOf(std::vector<double> &samples) {
  std::ranges::sort(samples);
  return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
}

void printRow(const Row &row, const Settings &settings) {
  Samples samples = row.run(settings);
  if (samples.ours.empty()) {
    std::printf("%-16s skipped\n", row.name);
    return;
  }
  double ours = medianOf(samples.ours), baseline = medianOf(samples.baseline);
  double target = settings.device.kind == runtime::DeviceKind::Cpu ? row.target : row.gpuTarget;
  bool isTime = row.ratio == Ratio::Time;
  double ratio = isTime ? ours / baseline : baseline / ours;
  bool isMet = isTime ? ratio <= target : ratio >= target;
  std::printf("%-16s %10.1f %12.1f  %-19s %8.2fx %-5s %s %-4g %-6s %zu, %zu\n", row.name, ours,
              baseline, row.baseline, ratio, isTime ? "time" : "speed",
              isTime ? "<=" : ">=", target, isMet ? "met" : "missed", samples.ours.size(),
              samples.baseline.size());
}

/// In a process of its own, so that a crash or a hang costs no other row.
bool runRow(const Row &row, const Settings &settings) {
  constexpr unsigned kSetUpSeconds = 60;
  std::fflush(stdout);
  pid_t child = fork();
  if (child == 0) {
    alarm(static_cast<unsigned>(settings.seconds) + kSetUpSeconds);
    int status = kAllWell;
    try {
      printRow(row, settings);
    } catch (const std::exception &error) {
      std::fprintf(stderr, "vksmith-speed: error: %s\n", error.what());
      status = kFailureFound;
    }
    std::fflush(stdout);
    std::_Exit(status);
  }
  int status = 0;
  if (child > 0 && llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) > 0 && status == 0)
    return true;
  std::printf("%-16s failed %s\n", row.name,
              WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "");
  return false;
}

/// Asks a worker, since a process that has loaded a driver cannot safely fork.
llvm::Error chooseDevice(const std::string &selector, Settings &settings) {
  std::string executable = llvm::sys::fs::getMainExecutable("vksmith-speed", nullptr);
  llvm::Expected<drivers::DeviceAddress> address = process::findDevice(executable, selector);
  if (!address)
    return address.takeError();
  if (address->isReference())
    return llvm::createStringError("--device must name a Vulkan device");
  address->selectDriver();
  settings.selector = address->selector;
  return process::Worker(executable, *address).start().moveInto(settings.device);
}

int complain(const std::string &message) {
  std::fprintf(stderr, "vksmith-speed: error: %s\n", message.c_str());
  return kBadInput;
}

} // namespace

int main(int argc, char **argv) {
  if (argc == 2 && std::string_view(argv[1]) == process::Worker::kArgument)
    return process::serveAsWorker();

  Settings settings;
  std::string selector, filter;
  CLI::App app("Times vksmith beside baselines, with shader caches off. It fails if a value is "
               "wrong, but not if a target is missed.");
  app.footer("Example: vksmith-speed --device lavapipe --filter launch");
  app.add_option("--device", selector, "As for vksmith")->envname("VKSMITH_DEVICE");
  app.add_option("--filter", filter, "A part of the rows' names");
  app.add_option("--seconds", settings.seconds, "For each row")
      ->check(CLI::Range(0.0, 3600.0))
      ->capture_default_str();
  app.add_flag("--small", settings.isSmall, "Use tiny sizes, to check the values alone");
  app.add_flag("--as-discrete", settings.isDiscrete, "Stage host buffers as on a discrete GPU");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? kAllWell : kBadInput;
  }
  std::vector<Row> rows;
  std::ranges::copy_if(kRows, std::back_inserter(rows),
                       [&](const Row &row) { return llvm::StringRef(row.name).contains(filter); });
  if (rows.empty())
    return complain("no row's name contains '" + filter + "'");

  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  setenv("__GL_SHADER_DISK_CACHE", "0", 1);
  if (llvm::Error error = chooseDevice(selector, settings))
    return complain(llvm::toString(std::move(error)));
  settings.isDiscrete |= settings.device.kind == runtime::DeviceKind::Discrete;

  std::printf("%s, %s\n%-16s %10s %12s  %-19s %9s %-5s %-14s %s\n", settings.device.name.c_str(),
              settings.device.driver.c_str(), "row (medians)", "ours, us", "baseline, us",
              "baseline", "ratio", "of", "target", "samples");
  bool areAllRight = true;
  for (const Row &row : rows)
    areAllRight &= runRow(row, settings);
  return areAllRight ? kAllWell : kFailureFound;
}
