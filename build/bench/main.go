// Command bench runs every benchmark in the tree, one at a time, and prints what go
// test does. It ends with those that it had to leave out, and why.
//
//	go run ./build/bench [PATTERN]
package main

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
)

var (
	measured = regexp.MustCompile(`(?m)^Benchmark\S+\s+\d+\t`)
	skipped  = regexp.MustCompile(`(?m)\.go:\d+: (.*)\n\s*--- SKIP: Benchmark(\S+)`)
)

func main() {
	flag.Parse()
	var output strings.Builder
	test := exec.Command("go", "test", "-tags=e2e", "-run=^$", "-bench="+cmp.Or(flag.Arg(0), "."), "-v", "-p=1", "-count=1", "-timeout=0", "shoal/...")
	test.Env = append(os.Environ(), "CGO_ENABLED=0")
	test.Stdout, test.Stderr = io.MultiWriter(os.Stdout, &output), os.Stderr
	err := test.Run()
	fmt.Print(summary(output.String()))
	if runtime.GOOS != "linux" {
		fmt.Println("  left out: every benchmark in e2e: needs Linux")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench: go test:", err)
		os.Exit(1)
	}
}

func summary(output string) string {
	ran, leftOut := measured.FindAllString(output, -1), skipped.FindAllStringSubmatch(output, -1)
	if len(ran)+len(leftOut) == 0 {
		return "No benchmark ran. Leave out the pattern to run them all.\n"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\n%d measured, %d left out\n", len(ran), len(leftOut))
	for _, match := range leftOut {
		fmt.Fprintf(&text, "  left out: %s: %s\n", match[2], match[1])
	}
	return text.String()
}
