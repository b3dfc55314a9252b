vksmith_library(vksmith_campaign USES vksmith_generator vksmith_triage
  SOURCES Cases.cpp Learning.cpp Narrower.cpp ProfileFile.cpp)

vksmith_test(campaign_test USES vksmith_campaign SOURCES test/LearningTest.cpp)
