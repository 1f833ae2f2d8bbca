package main

import "testing"

func TestWhatWasLeftOutIsNamed(t *testing.T) {
	const output = `pkg: shoal/e2e/sound
BenchmarkSkew
BenchmarkSkew/LAN
BenchmarkSkew/LAN-2         	       1	         0.0310 p95-ms
BenchmarkSkew/far
    process.go:61: needs pulseaudio
--- SKIP: BenchmarkSkew/far
BenchmarkJoin
    machine.go:62: needs root
--- SKIP: BenchmarkJoin
PASS
`
	const want = `
1 measured, 2 left out
  left out: Skew/far: needs pulseaudio
  left out: Join: needs root
`
	if got := summary(output); got != want {
		t.Errorf("got%s", got)
	}
}
