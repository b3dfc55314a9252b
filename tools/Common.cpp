#include "tools/Commands.h"

#include "conformance/check/Catalog.h"
#include "lowering/Pipeline.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <csignal>
#include <ctime>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace vksmith::tools {

CLI::Validator wholeNumber() {
  auto normalize = [](std::string &text) -> std::string {
    uint64_t number = 0;
    if (llvm::StringRef(text).getAsInteger(10, number))
      return "'" + text + "' is not a whole number from 0 to 2^64 - 1";
    text = std::to_string(number);
    return "";
  };
  return {normalize, ""};
}

CommonFlags::CommonFlags(CLI::App &command) {
  command
      .add_option("--device", device,
                  "An index or a part of a name from 'vksmith devices', or 'reference'")
      ->envname("VKSMITH_DEVICE");
  auto *builtIn = command.add_option("--pipeline", pipeline, "The lowering under test")
                      ->transform(CLI::IsMember({"vksmith", "stock"}, CLI::ignore_case))
                      ->capture_default_str();
  command
      .add_option("--compiler", options.compilerCommand,
                  "A shell command to test instead; it may use {input} and {output}")
      ->excludes(builtIn);
  addList(command, "--without", hidden, "Features of the device to hide, such as int8,int16");
  addList(command, "--passes", passes, "Optional passes to run")
      ->transform(CLI::IsMember(std::vector<std::string>(std::begin(lowering::optional_pass::kAll),
                                                         std::end(lowering::optional_pass::kAll)),
                                CLI::ignore_case));
  command.add_option("--spirv-val", options.validatorPath,
                     "A newer validator, to run after the built-in one");
  command.add_option("--step-budget", options.stepBudget, "Ops that the reference may execute")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  command
      .add_option("--timeout", options.timeoutSeconds,
                  "Seconds that a check allows one compilation or launch")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
}

llvm::Expected<check::CheckOptions> CommonFlags::resolveOptions() const {
  check::CheckOptions resolved = options;
  resolved.stockPipeline = pipeline == "stock";
  resolved.optionalPasses = {passes.begin(), passes.end()};
  if (llvm::Error error = lowering::parseFeatures(hidden).moveInto(resolved.hiddenFeatures))
    return error;
  return resolved;
}

llvm::Expected<check::Job> CommonFlags::resolve() const {
  check::Job job;
  if (llvm::Error error = resolveOptions().moveInto(job.options))
    return error;
  if (llvm::Error error = check::findDevice(ownExecutable(), device).moveInto(job.device))
    return error;
  return job;
}

llvm::Expected<check::Job> CommonFlags::resolve(const std::string &file) const {
  llvm::Expected<std::string> text = readFile(file);
  if (!text)
    return text.takeError();
  llvm::Expected<check::Job> job = resolve();
  if (job) {
    job->name = file;
    job->text = std::move(*text);
  }
  return job;
}

std::string ownExecutable() { return llvm::sys::fs::getMainExecutable("vksmith", nullptr); }

llvm::Expected<std::string> readFile(const std::string &path) {
  constexpr uint64_t kMaxBytes = uint64_t{256} << 20;
  if (uint64_t size = 0; !llvm::sys::fs::file_size(path, size) && size > kMaxBytes)
    return llvm::createStringError("cannot read " + path + ": it is larger than 256 MiB");
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return llvm::createStringError("cannot read " + path + ": " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

int complain(llvm::Error error) {
  check::CheckResult result = check::resultOf(std::move(error));
  std::fflush(stdout);
  llvm::outs().flush();
  llvm::errs() << "vksmith: "
               << (result.verdict == check::Verdict::BadInput ? "error" : nameOf(result.verdict))
               << ": " << result.message << "\n";
  return exitStatusOf(result.verdict);
}

int runGuarded(const std::function<llvm::Error(check::Progress &)> &work) {
  void *shared = mmap(nullptr, sizeof(check::Progress), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  auto *progress = shared == MAP_FAILED ? nullptr : new (shared) check::Progress;
  pid_t child = progress ? fork() : -1;
  if (child < 0)
    return complain(llvm::createStringError("cannot start a process: " + llvm::sys::StrError()));
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    llvm::Error error = work(*progress);
    int status = error ? complain(std::move(error)) : check::kAllWell;
    llvm::outs().flush();
    std::fflush(stdout);
    std::_Exit(status);
  }
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  if (WIFEXITED(status))
    return WEXITSTATUS(status);
  check::CheckResult crash =
      check::describeCrash(*progress, std::string("crashed: ") + strsignal(WTERMSIG(status)));
  if (crash.stage == check::Stage::Driver)
    crash.message = "the host code or " + crash.message +
                    ". 'vksmith check' tells whether the program is at fault";
  return complain(llvm::make_error<check::Concluded>(crash));
}

const std::atomic<bool> &catchInterrupts() {
  static std::atomic<bool> interrupted;
  static std::atomic<std::time_t> firstAt;
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) {
      // timeout(1) sends each signal twice in a row, to the process and to its group.
      std::time_t now = std::time(nullptr);
      if (!interrupted)
        firstAt = now;
      if (interrupted.exchange(true) && now > firstAt + 1)
        std::_Exit(check::kFailureFound);
    });
  return interrupted;
}

} // namespace vksmith::tools
