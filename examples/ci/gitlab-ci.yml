# Copy to .gitlab-ci.yml in a clone of vksmith, and add a pipeline schedule. Four shards run on
# lavapipe; for a GPU, give the shard job your runner's tag and its baseline.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"

default:
  image: debian:12

stages: [build, shard, report]

build:
  stage: build
  script:
    - bash -c 'source scripts/common.sh && build_targets vksmith-portable'
  artifacts:
    paths: [build/portable/vksmith]

shard:
  stage: shard
  parallel:
    matrix:
      - SHARD: ["1", "2", "3", "4"]
  cache:
    key: results
    paths: [previous]
    policy: pull
  script:
    - apt-get update
    - apt-get install -y --no-install-recommends libvulkan1 mesa-vulkan-drivers
    # The report gives the verdict, and names any shard that is missing or unfinished.
    - set -- --shard "$SHARD/4" --jobs "$(nproc)"
    - >
      build/portable/vksmith conform "$@" --out "shards/suite-$SHARD"
      --baseline corpus/baselines/vksmith-lavapipe-22.csv || true
    - if [ -d previous ]; then set -- "$@" --known previous; fi
    - >
      build/portable/vksmith fuzz "$@" --out "shards/campaign-$SHARD"
      --seed "$CI_PIPELINE_ID" --time 20m || true
  artifacts:
    when: always
    paths: [shards]

report:
  stage: report
  when: always
  cache:
    key: results
    paths: [previous]
    when: always
  script:
    - set --
    - if [ -d previous ]; then set -- --previous previous; fi
    - build/portable/vksmith report shards/* "$@" --out results
  after_script:
    - if [ -f results/summary.json ]; then rm -rf previous && cp -r results previous; fi
  artifacts:
    when: always
    paths: [results]
    reports:
      junit: results/junit.xml
