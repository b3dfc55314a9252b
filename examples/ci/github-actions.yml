# Copy to .github/workflows/ in a clone of vksmith. Four shards run on lavapipe; for a GPU, give the
# shard job your own runner and its baseline.
name: vksmith nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Build one file that needs no LLVM
        shell: bash
        run: |
          source scripts/common.sh
          build_targets vksmith-portable
      - uses: actions/upload-artifact@v4
        with:
          name: vksmith
          path: build/portable/vksmith

  shard:
    needs: build
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: vksmith
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends libvulkan1 mesa-vulkan-drivers
          chmod +x vksmith
      - uses: actions/cache/restore@v4
        with:
          path: previous
          key: results-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: results-
      - name: Run a shard of the suite and of a campaign
        shell: bash
        # The report gives the verdict, and names any shard that is missing or unfinished.
        run: |
          flags=(--shard "$SHARD/4" --jobs "$(nproc)")
          ./vksmith conform "${flags[@]}" --out "shards/suite-$SHARD" \
            --baseline corpus/baselines/vksmith-lavapipe-22.csv || true
          if [ -d previous ]; then flags+=(--known previous); fi
          ./vksmith fuzz "${flags[@]}" --out "shards/campaign-$SHARD" \
            --seed "$GITHUB_RUN_ID" --time 20m || true
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shards

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: vksmith
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - uses: actions/cache/restore@v4
        with:
          path: previous
          key: results-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: results-
      - name: Merge the shards, and compare with the last run
        shell: bash
        run: |
          chmod +x vksmith
          previous=()
          if [ -d previous ]; then mv previous earlier && previous=(--previous earlier); fi
          # The cache restores a folder under the name that it was saved from.
          ./vksmith report shards/* "${previous[@]}" --out previous
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && hashFiles('previous/summary.json') != '' }}
        with:
          path: previous
          key: results-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results
          path: previous
