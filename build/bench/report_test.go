package main

import (
	"errors"
	"strings"
	"testing"
)

const wantingTools = `?   	shoal/assets	[no test files]
goos: linux
pkg: shoal/e2e/sound
BenchmarkSkew
BenchmarkSkew/LAN
BenchmarkSkew/LAN-2         	       1	         0.0310 p95-ms	        21.50 baseline-p95-ms
BenchmarkSkew/far
    process.go:61: exec: "pulseaudio": executable file not found in $PATH
--- FAIL: BenchmarkSkew/far
--- FAIL: BenchmarkSkew
BenchmarkJoin
    machine.go:62: cannot make a network namespace (operation not permitted): run the e2e tests as root
--- FAIL: BenchmarkJoin
FAIL
exit status 1
FAIL	shoal/e2e/sound	3.1s
`

func retell(output string) (string, error) {
	var out strings.Builder
	r := report{out: &out}
	r.read(strings.NewReader(output))
	err := r.conclude(errors.New("exit status 1"))
	return out.String(), err
}

func TestFiguresArePrintedAndWhatWasLeftOutIsNamed(t *testing.T) {
	const want = `
e2e/sound
  Skew/LAN
          0.0310  p95-ms
           21.50  baseline-p95-ms

1 measured, 2 left out, 0 failed
  left out: e2e/sound Skew/far: needs pulseaudio
  left out: e2e/sound Join: needs root
`
	if got, err := retell(wantingTools); got != want || err != nil {
		t.Errorf("got %v and%s", err, got)
	}
}

func TestARealFailureIsNotPassedOffAsAMissingTool(t *testing.T) {
	for _, failure := range []string{
		"pkg: shoal/net/clock\nBenchmarkHour\n    clock_test.go:9: it drifted\n--- FAIL: BenchmarkHour\nFAIL\nFAIL\tshoal/net/clock\t1s\n",
		"pkg: shoal/net/clock\nBenchmarkDay\n--- SKIP: BenchmarkDay\nBenchmarkHour\npanic: it drifted\nFAIL\tshoal/net/clock\t1s\n",
		"# shoal/net/clock\nclock.go:9: it drifted\nFAIL\tshoal/net/clock [build failed]\n",
	} {
		got, err := retell(wantingTools + failure)
		if err == nil || !strings.Contains(err.Error(), "net/clock") || !strings.Contains(got, "it drifted") || !strings.Contains(got, "1 failed") {
			t.Errorf("got %v and%s", err, got)
		}
	}
}
