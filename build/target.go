package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A target is one archive of a release.
type target struct {
	*platform

	arch string
}

// A platform is a kind of system, and what a program must look like there.
type platform struct {
	name, goos string
	tags       string
	ldflags    string
	// prepare, if not nil, puts into the tree what the linker needs, until undo.
	prepare func(arch, version string) (undo func(), err error)
	// program is the executable's path in the archive, and documents the folder of the licences and the source.
	program, documents string
	// extras, if not nil, returns the other files that the system expects.
	extras func(version string) ([]file, error)
	// sign, if not nil, finishes the files. The certificate is nil unless one was given.
	sign func([]file, *certificate) ([]file, error)
}

func targets() (all []target) {
	for _, p := range []*platform{&linux, &headless, &windows, &macOS} {
		all = append(all, target{p, "amd64"}, target{p, "arm64"})
	}
	return all
}

func (t target) String() string { return t.name + "-" + t.arch }

func targetNames() string {
	return strings.Trim(fmt.Sprint(targets()), "[]") + " " + siteName + " " + licencesName
}

func choose(names []string) ([]target, error) {
	all := targets()
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		if name != siteName && name != licencesName && !slices.ContainsFunc(all, func(t target) bool { return t.String() == name }) {
			return nil, fmt.Errorf("%q is not a target: choose from %s", name, targetNames())
		}
	}
	return slices.DeleteFunc(all, func(t target) bool { return !slices.Contains(names, t.String()) }), nil
}

// release returns the archive. Its name has no version, so that a link to the
// latest release never changes.
func (t target) release(version string, p page) (name string, archive []byte, err error) {
	publisher, err := loadCertificate("SIGN_" + strings.ToUpper(t.name))
	if err != nil {
		return "", nil, err
	}
	binary, err := t.compile(version, p)
	if err != nil {
		return "", nil, err
	}
	files, err := t.layout(version, binary, p)
	if err == nil && t.sign != nil {
		files, err = t.sign(files, publisher)
	}
	if err != nil {
		return "", nil, err
	}
	pack, extension := packZip, ".zip"
	if t.goos == "linux" {
		pack, extension = packTar, ".tar.gz"
	}
	archive, err = pack(files)
	return "shoal-" + t.String() + extension, archive, err
}

// layout returns the files of an archive, with the program first.
func (s *platform) layout(version string, binary []byte, p page) (files []file, err error) {
	if s.extras != nil {
		files, err = s.extras(version)
	}
	return append([]file{
		{s.program, program, binary},
		{s.documents + "LICENSES.txt", document, p.licences},
	}, files...), err
}

func (t target) compile(version string, p page) ([]byte, error) {
	if t.prepare != nil {
		undo, err := t.prepare(t.arch, version)
		if err != nil {
			return nil, err
		}
		defer undo()
	}
	path := filepath.Join(p.scratch, t.String())
	if _, err := t.goTool("build", "-overlay", p.overlay, "-tags", t.tags, "-ldflags", p.ldflags()+t.ldflags, "-o", path, "."); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// goTool runs go for the target, overruling the user's own settings.
func (t target) goTool(args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.goos, "GOARCH="+t.arch, "GOAMD64=v1", "GOARM64=v8.0",
		"CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-trimpath -buildvcs=false")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return out, nil
}
