// devices, run, check and compile.
#include "tools/Commands.h"

#include "conformance/check/Catalog.h"
#include "conformance/check/Command.h"
#include "conformance/check/Quirks.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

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
  for (const check::Quirk &quirk : check::quirksOf(device))
    llvm::outs() << "   known fault " << quirk.name << ": " << quirk.description << '\n';
}

void printResult(llvm::StringRef file, const check::CheckResult &result) {
  llvm::outs() << file << ": " << nameOf(result.verdict) << ": "
               << llvm::join(llvm::to_vector(llvm::split(result.message, '\n')), "\n  ") << '\n';
}

/// A failure outranks bad input, and 77 needs every file to be unsupported.
int overallStatus(const std::set<int> &statuses) {
  for (int status : {check::kFailureFound, check::kBadInput, check::kAllWell})
    if (statuses.contains(status))
      return status;
  return check::kUnsupported;
}

llvm::Expected<int> checkFiles(const CommonFlags &flags, const std::vector<std::string> &files) {
  llvm::Expected<check::Job> job = flags.resolve();
  if (!job)
    return job.takeError();
  check::Worker worker(ownExecutable(), job->device);
  llvm::Expected<runtime::DeviceInfo> device = worker.start();
  if (!device)
    return device.takeError();
  std::set<int> statuses;
  for (const std::string &file : files) {
    llvm::Expected<std::string> text = readFile(file);
    llvm::Expected<check::CheckResult> result =
        text ? worker.check(file, *text, job->options) : check::resultOf(text.takeError());
    if (!result)
      return result.takeError();
    statuses.insert(exitStatusOf(result->verdict));
    if (result->verdict == check::Verdict::BadInput) {
      complain(llvm::make_error<check::Concluded>(*result));
      continue;
    }
    if (result->verdict == check::Verdict::Mismatch)
      if (std::vector<check::Quirk> quirks = check::quirksOf(*device); !quirks.empty())
        result->message += "\nthis driver has known faults, which 'vksmith devices' describes: " +
                           llvm::join(llvm::map_range(quirks,
                                                      [](const check::Quirk &quirk) {
                                                        return llvm::StringRef(quirk.name);
                                                      }),
                                      ", ");
    printResult(file, *result);
    llvm::outs().flush();
  }
  return overallStatus(statuses);
}

} // namespace

Action declareDevices(CLI::App &) {
  return []() -> llvm::Expected<int> {
    auto catalog = check::listCatalog(ownExecutable());
    if (!catalog)
      return catalog.takeError();
    for (auto [index, entry] : llvm::enumerate(*catalog))
      printDevice(index, entry.info);
    return check::kAllWell;
  };
}

Action declareRun(CLI::App &command) {
  struct Flags : CommonFlags {
    using CommonFlags::CommonFlags;
    std::string file, hostAbi = "vksmith";
    check::RunOptions run;
  };
  auto flags = std::make_shared<Flags>(command);
  command.add_option("file", flags->file, "The program, or - for standard input")->required();
  command.add_option("--host-abi", flags->hostAbi, "The calls that host code makes")
      ->transform(CLI::IsMember({"vksmith", "vulkan-calls"}, CLI::ignore_case))
      ->capture_default_str();
  command.add_flag("--timing", flags->run.timesLaunches,
                   "Give each launch's times on standard error");
  addList(command, "--shared-libs", flags->run.sharedLibraries,
          "Libraries that define the program's external functions");
  return [flags]() -> llvm::Expected<int> {
    llvm::Expected<check::Job> job = flags->resolve(flags->file);
    if (!job)
      return job.takeError();
    flags->run.usesVulkanCalls = flags->hostAbi == "vulkan-calls";
    return runGuarded(
        [&](check::Progress &progress) { return check::runProgram(*job, flags->run, progress); });
  };
}

Action declareCheck(CLI::App &command) {
  auto flags = std::make_shared<CommonFlags>(command);
  auto files = std::make_shared<std::vector<std::string>>();
  command.add_option("files", *files, "The programs, or - for standard input")
      ->required()
      ->take_all();
  return [=] { return checkFiles(*flags, *files); };
}

Action declareCompile(CLI::App &command) {
  struct Flags : CommonFlags {
    using CommonFlags::CommonFlags;
    std::string file, output, kernel;
  };
  auto flags = std::make_shared<Flags>(command);
  command.add_option("file", flags->file, "The program, or - for standard input")->required();
  command.add_option("-o,--output", flags->output, "The SPIR-V file, or - for standard output")
      ->required();
  command.add_option("--kernel", flags->kernel, "Only this kernel, as NAME or MODULE::NAME");
  return [flags]() -> llvm::Expected<int> {
    llvm::Expected<check::Job> job = flags->resolve(flags->file);
    if (!job)
      return job.takeError();
    return runGuarded([&](check::Progress &progress) {
      llvm::Expected<std::vector<uint32_t>> words =
          check::compileProgram(*job, flags->kernel, progress);
      if (!words)
        return words.takeError();
      return check::writeFile(flags->output, {reinterpret_cast<const char *>(words->data()),
                                              words->size() * sizeof(uint32_t)});
    });
  };
}

} // namespace vksmith::tools
