package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// The lines of go test -v -bench that matter.
var (
	begun   = regexp.MustCompile(`^Benchmark\S*$`)
	figures = regexp.MustCompile(`^Benchmark(\S+?)(?:-\d+)?\s+\d+\t(.*)`)
	ended   = regexp.MustCompile(`^\s*--- (FAIL|SKIP): Benchmark(\S+)`)
	broken  = regexp.MustCompile(`^FAIL\s+(\S+)`)

	missingTool = regexp.MustCompile(`"([^"]+)": executable file not found`)
)

// A report retells the output of go test as it comes.
type report struct {
	out io.Writer

	pkg        string
	said       []string // since the present benchmark began
	unfinished bool     // it has yet to give figures, or a verdict
	lastEnded  string   // the last benchmark of this package to fail or be skipped
	measured   int
	leftOut    []string
	failed     []string
}

func (r *report) read(output io.Reader) {
	for lines := bufio.NewReader(output); ; {
		line, err := lines.ReadString('\n')
		r.line(strings.TrimRight(line, "\r\n"))
		if err != nil {
			return
		}
	}
}

func (r *report) line(line string) {
	if pkg, ok := strings.CutPrefix(line, "pkg: "); ok {
		r.pkg, r.lastEnded = strings.TrimPrefix(pkg, "shoal/"), ""
		fmt.Fprintf(r.out, "\n%s\n", r.pkg)
	} else if m := figures.FindStringSubmatch(line); m != nil {
		r.show(m[1], strings.Split(m[2], "\t"))
	} else if m := ended.FindStringSubmatch(line); m != nil {
		r.end(m[2], m[1] == "SKIP")
	} else if m := broken.FindStringSubmatch(line); m != nil {
		if r.lastEnded == "" || r.unfinished { // It did not build, or it crashed.
			r.fail(m[1])
		}
		r.said, r.lastEnded, r.unfinished = nil, "", false
	} else if begun.MatchString(line) || strings.HasPrefix(line, "ok ") {
		r.said, r.unfinished = nil, begun.MatchString(line)
	} else {
		r.said = append(r.said, line)
	}
}

func (r *report) show(name string, metrics []string) {
	r.measured++
	r.unfinished = false
	fmt.Fprintf(r.out, "  %s\n", name)
	for _, metric := range metrics {
		value, unit, _ := strings.Cut(strings.TrimSpace(metric), " ")
		fmt.Fprintf(r.out, "  %14s  %s\n", value, unit)
	}
}

func (r *report) end(name string, skipped bool) {
	// A benchmark ends after its parts, and says nothing that they did not.
	if strings.HasPrefix(r.lastEnded, name+"/") {
		return
	}
	r.lastEnded, r.unfinished = name, false
	name = r.pkg + " " + name
	said := strings.Join(r.said, "\n")
	switch tool := missingTool.FindStringSubmatch(said); {
	case tool != nil:
		r.leftOut = append(r.leftOut, name+": needs "+tool[1])
	case strings.Contains(said, "cannot make a network namespace"):
		r.leftOut = append(r.leftOut, name+": needs root")
	case skipped:
		r.leftOut = append(r.leftOut, name+": "+strings.TrimSpace(said))
	default:
		r.fail(name)
	}
}

func (r *report) fail(name string) {
	r.failed = append(r.failed, name)
	fmt.Fprintf(r.out, "  FAILED: %s\n%s\n", name, strings.Join(r.said, "\n"))
}

// conclude is given how go test exited, which a missing tool also makes an error.
func (r *report) conclude(exit error) error {
	fmt.Fprintf(r.out, "\n%d measured, %d left out, %d failed\n", r.measured, len(r.leftOut), len(r.failed))
	for _, line := range r.leftOut {
		fmt.Fprintln(r.out, "  left out:", line)
	}
	switch {
	case len(r.failed) > 0:
		return fmt.Errorf("these failed: %s", strings.Join(r.failed, ", "))
	case exit != nil && len(r.leftOut) == 0:
		return fmt.Errorf("go test: %w: %s", exit, strings.Join(r.said, " "))
	case r.measured+len(r.leftOut) == 0:
		return errors.New("no benchmark has such a name: leave out the pattern to run them all")
	}
	return nil
}
