<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="vksmith fuzz: kill -SEGV $$ on reference, vksmith&apos;s CPU reference" tests="2" failures="1" errors="0" skipped="0" time="0.662">
<testcase classname="kill -SEGV $$ on reference" name="fuzz 1/1" time="0.662"><system-out>2 compiler-crash</system-out></testcase>
<testcase classname="kill -SEGV $$ on reference" name="compiler-crash-5feb32" time="0.000"><failure message="the compiler crashed: status 134">the compiler crashed: status 134
the compiler crashed: status 134
</failure></testcase>
</testsuite>
</testsuites>
