// devices, run, check and compile.
#include "tools/ArrayFlags.h"

#include "conformance/process/Catalog.h"
#include "conformance/process/ProgressLine.h"
#include "conformance/process/ResourceLimits.h"
#include "support/Files.h"
#include "support/Text.h"

#include "conformance/drivers/KnownFaults.h"
#include "conformance/process/Guarded.h"
#include "vksmith/runtime.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>

namespace vksmith::tools {
namespace {

void printDevice(size_t index, const runtime::DeviceInfo &device) {
  constexpr const char *kKinds[] = {"discrete GPU", "integrated GPU", "other", "CPU"};
  const Target &target = device.target;
  llvm::outs() << llvm::formatv(
      "{0}: {1}, {2}\n   {3}, Vulkan 1.{4}, SPIR-V 1.{5}, subgroups of {6}, blocks of up to {7} "
      "threads and {8} bytes\n   features:",
      index, device.name, device.driver, kKinds[static_cast<size_t>(device.kind)],
      target.vulkanMinor, target.spirvMinor, target.subgroupSize, target.maxInvocations,
      target.maxWorkgroupBytes);
  target.features.forEach([](Feature feature) { llvm::outs() << ' ' << nameOf(feature); });
  llvm::outs() << '\n';
  if (uint32_t sizes = device.subgroups.requirableSizes; (sizes & ~target.subgroupSize) != 0)
    llvm::outs() << llvm::formatv("   it can be asked for subgroups of {0} to {1}\n",
                                  sizes & -sizes, llvm::bit_floor(sizes));
  for (const auto &[m, n, k, factors, sum, isSigned] : device.subgroups.matrixShapes)
    llvm::outs() << llvm::formatv(
        "   cooperative matrices: M x N x K of {0}x{1}x{2}, {3}{4} into {5}\n", m, n, k,
        isFloat(factors) ? ""
        : isSigned       ? "s"
                         : "u",
        nameOf(factors), nameOf(sum));
  if (!device.runsKernels)
    llvm::outs() << "   it runs no kernels, and needs --compile-only\n";
  for (const drivers::KnownFault &fault : drivers::knownFaultsOf(device))
    llvm::outs() << "   known fault " << fault.name << ": " << fault.description << '\n';
}

[[noreturn]] void onRuntimeError(int status, const char *message) {
  std::fflush(stdout);
  llvm::errs() << "vksmith: error: " << message << '\n';
  process::exitIfNearMemoryLimit();
  std::_Exit(status);
}

/// In a child process, whose crash becomes a message. Returns the exit status.
int runGuarded(const std::string &label, const toolchain::Options &options,
               llvm::function_ref<llvm::Expected<int>(Progress &)> work) {
  llvm::Expected<int> status = process::runGuarded(label, options, [&](Progress &progress) {
    if (process::hasMemoryLimit())
      vksmithSetErrorHandler(onRuntimeError);
    // Whoever read the output has seen enough.
    std::signal(SIGPIPE, [](int) { std::_Exit(kAllWell); });
    llvm::Expected<int> ended = work(progress);
    return finishOutput(ended ? *ended : complain(ended.takeError()));
  });
  return status ? *status : complain(status.takeError());
}

/// `more` is further lines, each after a newline. Returns the exit status.
int printResult(llvm::StringRef label, const CheckResult &result, const std::string &more) {
  std::string message = result.message() + more;
  if (result.verdict == Verdict::BadInput)
    return complain(llvm::createStringError(message));
  llvm::outs() << label << ": " << nameOf(result.verdict) << ": " << replaced(message, "\n", "\n  ")
               << '\n';
  llvm::outs().flush();
  return exitStatusOf(result.verdict);
}

/// A failure outranks bad input, and 77 needs every file to be unsupported.
int overallStatus(const std::set<int> &statuses) {
  for (int status : std::initializer_list<int>{kFailureFound, kBadInput, kCannotJudge, kAllWell})
    if (statuses.contains(status))
      return status;
  return kUnsupported;
}

llvm::Expected<int> visitFiles(const InputFlags &flags, llvm::ArrayRef<std::string> files,
                               llvm::function_ref<llvm::Expected<int>(UserProgram &)> visit) {
  std::set<int> statuses;
  for (const std::string &file : files)
    if (llvm::Error error = flags.forEachProgram(file, statuses, visit))
      return error;
  return overallStatus(statuses);
}

CheckResult notAsExpected(std::string differences) {
  return {Verdict::Mismatch, {Reason::Stated, std::move(differences)}};
}

llvm::Expected<int> checkFiles(InputFlags &flags, const ArrayFlags &arrays,
                               const std::vector<std::string> &files, bool bisects) {
  if (llvm::Error error = arrays.validate(files))
    return error;
  process::ProgressLine::enable();
  auto report = [bisects](llvm::StringRef label, const CheckResult &result,
                          const std::string &more) {
    int status = printResult(label, result, more);
    bool isNoAnswer = status == kUnsupported || result.verdict == Verdict::InternalError;
    return bisects && isNoAnswer ? kCannotJudge : status;
  };
  llvm::Expected<jit::Job> job = flags.resolve();
  if (!job)
    return job.takeError();
  process::Worker worker(ownExecutable(), job->device);
  llvm::Expected<runtime::DeviceInfo> device = worker.start();
  if (!device)
    return device.takeError();
  std::vector<std::string> faults;
  for (const drivers::KnownFault &fault : job->options.knownFaultsOf(*device))
    faults.emplace_back(fault.name);
  flags.onRefusal = [report](const std::string &label, llvm::Error error) {
    return report(label, resultOf(std::move(error)), "");
  };
  return visitFiles(flags, files, [&](UserProgram &program) -> llvm::Expected<int> {
    toolchain::Options options = program.remainingOf(job->options);
    llvm::Expected<CheckResult> result = worker.check({program.file, program.text, options});
    if (!result)
      return result.takeError();
    llvm::Expected<std::string> differences = arrays.settle(
        program, result->exports, [&]() -> llvm::Expected<std::vector<ExportedBuffer>> {
          llvm::Expected<CheckResult> alone =
              worker.check({program.file, program.text, options.withoutTransform(),
                            check::Route::ReferenceOnly});
          if (!alone)
            return alone.takeError();
          return std::move(alone->exports);
        });
    if (!differences)
      return differences.takeError();
    if (!differences->empty())
      return report(program.label, notAsExpected(*differences),
                    program.note.empty() ? "" : "\n" + program.note);
    if (arrays.wantsExports() && result->exports.empty() &&
        exitStatusOf(result->verdict) == kAllWell)
      return llvm::createStringError("--save and --expect need the kernel to run; give --device");
    std::string more = result->earlierCrash ? "\n" + result->describeEarlierCrash() : "";
    if (result->verdict == Verdict::Mismatch && !faults.empty())
      more += "\nthis driver has known faults, which 'vksmith devices' describes: " +
              llvm::join(faults, ", ");
    if (!program.note.empty())
      more += "\n" + program.note;
    return report(program.label, *result, more);
  });
}

llvm::Expected<int> printFiles(InputFlags &flags, const std::vector<std::string> &files) {
  flags.input.wantsListing = flags.input.printsBuffers = true;
  llvm::ListSeparator marker("// -----\n");
  return visitFiles(flags, files, [&](UserProgram &program) {
    printNote(program);
    llvm::outs() << marker << llvm::StringRef(program.listing).rtrim() << '\n';
    return kAllWell;
  });
}

} // namespace

Action declareDevices(CLI::App &command) {
  auto withCompileOnly = std::make_shared<bool>();
  command.add_flag("--compile-only", *withCompileOnly,
                   "List the optional drivers that only compile, too");
  return [=]() -> llvm::Expected<int> {
    auto catalog = process::listCatalog(ownExecutable(), *withCompileOnly);
    if (!catalog)
      return catalog.takeError();
    for (auto [index, entry] : llvm::enumerate(*catalog))
      printDevice(index, entry.info);
    return kAllWell;
  };
}

Action declareRun(CLI::App &command) {
  struct Flags : InputFlags {
    using InputFlags::InputFlags;
    std::string file, hostAbi = "vksmith";
    jit::RunOptions run;
  };
  auto flags = std::make_shared<Flags>(command);
  auto arrays = std::make_shared<ArrayFlags>(command, flags->input);
  flags->judgesPasses = false;
  command.add_option("file", flags->file, "The program, or - for standard input")->required();
  command.add_option("--host-abi", flags->hostAbi, "The calls that host code makes")
      ->transform(CLI::IsMember({"vksmith", "vulkan-calls"}, CLI::ignore_case))
      ->capture_default_str();
  command.add_flag("--timing", flags->run.timesLaunches,
                   "Give each launch's times on standard error");
  addList(command, "--shared-libs", flags->run.sharedLibraries,
          "Libraries that define the program's external functions");
  const CLI::Option *timeout = command.get_option("--timeout")->default_str("");
  return [flags, arrays, timeout]() -> llvm::Expected<int> {
    llvm::Expected<jit::Job> job = flags->resolve();
    if (!job)
      return job.takeError();
    // LLVM may take long over large host code, which is no fault of what is under test.
    if (timeout->empty())
      job->options.timeoutSeconds = std::numeric_limits<double>::infinity();
    flags->run.usesVulkanCalls = flags->hostAbi == "vulkan-calls";
    if (job->options.sampledBlocks != 0)
      return llvm::createStringError("--sample-blocks is for 'check'; 'run' runs every block");
    if (llvm::Error error = arrays->validate(flags->file))
      return error;
    flags->input.printsBuffers = !arrays->wantsExports();
    flags->run.warn = [](const std::string &text) {
      llvm::errs() << "vksmith: warning: " << text << '\n';
    };
    process::ProgressLine::enable();
    return visitFiles(*flags, flags->file, [&](UserProgram &program) {
      printNote(program);
      jit::Job own{program.file, std::move(program.text), job->device,
                   program.remainingOf(job->options)};
      return runGuarded(program.label, own.options, [&](Progress &progress) -> llvm::Expected<int> {
        llvm::Expected<std::vector<ExportedBuffer>> exports =
            jit::runProgram(own, flags->run, progress);
        if (!exports)
          return exports.takeError();
        llvm::Expected<std::string> differences = arrays->settle(
            program, *exports, [&] { return jit::exportsOfReference(own, progress); });
        if (!differences)
          return differences.takeError();
        if (!differences->empty())
          return conclude(notAsExpected(replaced(*differences, "\n", "\n  ")));
        return kAllWell;
      });
    });
  };
}

Action declareCheck(CLI::App &command) {
  auto flags = std::make_shared<InputFlags>(command);
  auto arrays = std::make_shared<ArrayFlags>(command, flags->input);
  auto files = std::make_shared<std::vector<std::string>>();
  command.add_option("files", *files, "The programs, or - for standard input")
      ->required()
      ->take_all();
  auto prints = std::make_shared<bool>();
  command.add_flag("--print", *prints,
                   "Print the program, with its generated @main, and check nothing");
  auto bisects = std::make_shared<bool>();
  command.add_flag(kBisectFlag, *bisects,
                   "Exit as 'git bisect run' wants: 0, 1, or 125 if it cannot be judged");
  return [=]() -> llvm::Expected<int> {
    if (*prints)
      return printFiles(*flags, *files);
    llvm::Expected<int> status = checkFiles(*flags, *arrays, *files, *bisects);
    if (!*bisects)
      return status;
    // A device that fails to open says nothing of the build.
    if (!status) {
      complain(status.takeError());
      return kCannotJudge;
    }
    return *status == kBadInput ? kCannotJudge : *status;
  };
}

Action declareCompile(CLI::App &command) {
  struct Flags : InputFlags {
    using InputFlags::InputFlags;
    std::string file, output, kernel;
  };
  auto flags = std::make_shared<Flags>(command, /*needsMain=*/false);
  flags->judgesPasses = false;
  command.add_option("file", flags->file, "The program, or - for standard input")->required();
  command.add_option("-o,--output", flags->output, "The SPIR-V file, or - for standard output")
      ->required();
  command.add_option("--kernel", flags->kernel, "Only this kernel, as NAME or MODULE::NAME");
  return [flags]() -> llvm::Expected<int> {
    if (llvm::Error error = requireDistinct(flags->output, flags->file))
      return error;
    llvm::Expected<UserProgram> program = flags->onlyProgram(flags->file);
    if (!program)
      return program.takeError();
    llvm::Expected<jit::Job> job = flags->resolve();
    if (!job)
      return job.takeError();
    job->name = program->file;
    job->text = std::move(program->text);
    job->options = program->remainingOf(job->options);
    return runGuarded(program->label, job->options, [&](Progress &progress) -> llvm::Expected<int> {
      llvm::Expected<std::vector<uint32_t>> words =
          jit::compileProgram(*job, flags->kernel, progress);
      if (!words)
        return words.takeError();
      if (llvm::Error error =
              writeFile(flags->output, {reinterpret_cast<const char *>(words->data()),
                                        words->size() * sizeof(uint32_t)}))
        return error;
      return kAllWell;
    });
  };
}

} // namespace vksmith::tools
