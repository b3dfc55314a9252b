vksmith_library(vksmith_campaign HEADERS vksmith_mlir_headers
  USES vksmith_check vksmith_generator vksmith_reducer vksmith_report
  SOURCES Buckets.cpp Campaign.cpp Cases.cpp Finding.cpp Ledger.cpp Plan.cpp Report.cpp
          Signature.cpp Station.cpp Suspect.cpp Triage.cpp)

vksmith_test(campaign_test HEADERS vksmith_mlir_headers USES vksmith_campaign
  SOURCES test/CampaignTest.cpp)
