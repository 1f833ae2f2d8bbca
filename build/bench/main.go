// Command bench runs every benchmark in the tree, one at a time, and prints each
// one's figures. It ends with those that it had to leave out, and why.
//
//	go run ./build/bench [PATTERN]
package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
)

func main() {
	pattern := "."
	switch len(os.Args) {
	case 1:
	case 2:
		pattern = os.Args[1]
	default:
		fmt.Fprintln(os.Stderr, "usage: go run ./build/bench [pattern of benchmark names]")
		os.Exit(2)
	}
	if err := run(pattern); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(pattern string) error {
	test := exec.Command("go", "test", "-tags=e2e", "-run=^$", "-bench="+pattern, "-v", "-p=1", "-count=1", "-timeout=0", "shoal/...")
	test.Env = append(os.Environ(), "CGO_ENABLED=0")
	output, err := test.StdoutPipe()
	if err != nil {
		return err
	}
	test.Stderr = test.Stdout
	if err := test.Start(); err != nil {
		return err
	}
	fmt.Printf("%s %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	r := report{out: os.Stdout}
	r.read(output)
	err = r.conclude(test.Wait())
	if runtime.GOOS != "linux" {
		fmt.Println("  left out: every benchmark in e2e: needs Linux")
	}
	return err
}
