vksmith_library(vksmith_campaign USES vksmith_generator vksmith_triage
  SOURCES Cases.cpp Hunt.cpp Learning.cpp Narrower.cpp ProfileFile.cpp TimeShares.cpp)

vksmith_test(campaign_test USES vksmith_campaign
  SOURCES test/LearningTest.cpp test/TimeSharesTest.cpp)
