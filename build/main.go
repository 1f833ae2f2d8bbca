// Command build writes the release archives and the static site, from any one machine and with only Go.
//
//	go run ./build [-o DIR] [-site URL] [TARGET...]
//	go run ./build install
//
// The same source and the same Go give the same bytes: nothing in an archive
// depends on the clock, the user, the folder or the state of version control.
// A certificate's signature is the exception: see docs/dev/releasing.md.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// mostBytes keeps an archive, with the page in it, small enough to send in a chat.
const mostBytes = 25_000_000

func main() {
	out := flag.String("o", "dist", "the `folder` to write to")
	site := flag.String("site", "", "the `address` at which the page is published, for invitations to link to")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./build [-o folder] [-site address] [target... | install]\ntargets, all by default:", targetNames())
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := run(*out, *site, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

func run(out, site string, names []string) error {
	scratch, err := os.MkdirTemp("", "shoal-build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if slices.Equal(names, []string{"install"}) {
		return install(scratch, site)
	}
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	version, err := readVersion()
	if err != nil {
		return err
	}
	if err := updateLicences(); err != nil || slices.Equal(names, []string{licencesName}) {
		return err
	}
	page, err := buildPage(filepath.Join(out, siteName), scratch, site)
	if err != nil {
		return fmt.Errorf("the page: %w", err)
	}
	if len(chosen) == 0 {
		return nil
	}
	// The LGPL asks that the source be offered from the same place as the archives.
	if err := os.WriteFile(filepath.Join(out, "shoal-source.zip"), page.source, document); err != nil {
		return err
	}
	var sums []byte
	for _, t := range chosen {
		name, archive, err := t.release(version, page)
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		if len(archive) >= mostBytes {
			return fmt.Errorf("%s has %d bytes, and must have under %d: see what has been linked in", name, len(archive), mostBytes)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Printf("%5.1f MB  %s\n", float64(len(archive))/1e6, filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

// readVersion insists on three numbers, which is all that Windows and macOS take.
func readVersion() (string, error) {
	text, err := os.ReadFile("VERSION")
	if err != nil {
		return "", fmt.Errorf("%w: run this from the top of the repository", err)
	}
	version := strings.TrimSpace(string(text))
	if !regexp.MustCompile(`^\d+\.\d+\.\d+$`).MatchString(version) {
		return "", errors.New("VERSION must hold three numbers, such as 1.2.0")
	}
	return version, nil
}
