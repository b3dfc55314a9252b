vksmith_library(vksmith_verdict USES vksmith_support SOURCES
  CheckResult.cpp Evidence.cpp Failure.cpp Frames.cpp Progress.cpp Shape.cpp Signature.cpp SpirvCoverage.cpp Status.cpp
  Verdict.cpp)

vksmith_test(verdict_test USES vksmith_verdict SOURCES test/SignatureTest.cpp)
