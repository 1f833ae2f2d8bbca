package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/jackmordaunt/icns/v3"
	"github.com/tc-hib/winres"
	versioninfo "github.com/tc-hib/winres/version"

	"shoal/internal/site"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var sample = []file{{"a/run", program, []byte("binary")}, {"a/read.txt", document, []byte("words")}}

func TestAProgramComesOutOfAnArchiveReadyToRun(t *testing.T) {
	var fromZip, fromTar []file
	packed := must(packZip(sample))
	for _, f := range must(zip.NewReader(bytes.NewReader(packed), int64(len(packed)))).File {
		fromZip = append(fromZip, file{f.Name, f.Mode(), must(io.ReadAll(must(f.Open())))})
	}
	archive := tar.NewReader(must(gzip.NewReader(bytes.NewReader(must(packTar(sample))))))
	for h, err := archive.Next(); !errors.Is(err, io.EOF); h, err = archive.Next() {
		fromTar = append(fromTar, file{h.Name, h.FileInfo().Mode(), must(io.ReadAll(archive))})
	}
	if !reflect.DeepEqual(fromZip, sample) || !reflect.DeepEqual(fromTar, sample) {
		t.Errorf("the zip has %v, and the tar %v", fromZip, fromTar)
	}
}

func TestAnotherDayGivesTheSameBytes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		everything := func() []byte {
			var object bytes.Buffer
			must(0, must(resources("1.2.3")).WriteObject(&object, winres.ArchARM64))
			return slices.Concat(object.Bytes(), must(packZip(sample)), must(packTar(sample)))
		}
		first := everything()
		time.Sleep(25 * time.Hour)
		if !bytes.Equal(first, everything()) {
			t.Error("they differ")
		}
	})
}

func TestWindowsShowsAnIconAndAVersion(t *testing.T) {
	set := must(resources("1.2.3"))
	must(set.GetIcon(winres.ID(1)))
	info := must(versioninfo.FromBytes(set.Get(winres.RT_VERSION, winres.ID(1), winres.LCIDDefault)))
	if info.FileVersion != [4]uint16{1, 2, 3} || info.Table().GetMainTranslation()[versioninfo.ProductName] != "Shoal" {
		t.Errorf("the version information is %+v", info)
	}
	manifest := must(winres.AppManifestFromXML(set.Get(winres.RT_MANIFEST, winres.ID(1), winres.LCIDDefault)))
	if manifest.DPIAwareness != winres.DPIPerMonitorV2 || manifest.ExecutionLevel != winres.AsInvoker {
		t.Errorf("the manifest is %+v", manifest)
	}
}

func TestTheBundleHoldsWhatItsPlistNames(t *testing.T) {
	files := map[string]file{}
	for _, f := range must(macOS.layout("1.2.3", nil, page{})) {
		files[strings.TrimPrefix(f.path, "Shoal.app/Contents/")] = f
	}
	var plist struct {
		Dict struct {
			Items []string `xml:",any"`
		} `xml:"dict"`
	}
	must(0, xml.Unmarshal(files["Info.plist"].data, &plist))
	value := map[string]string{}
	for pair := range slices.Chunk(plist.Dict.Items, 2) {
		value[pair[0]] = pair[1]
	}
	if files["MacOS/"+value["CFBundleExecutable"]].mode != program ||
		value["CFBundleShortVersionString"] != "1.2.3" ||
		value["NSLocalNetworkUsageDescription"] == "" || value["NSMicrophoneUsageDescription"] == "" {
		t.Errorf("the plist says %q", value)
	}
	if icon := must(icns.Decode(bytes.NewReader(files["Resources/"+value["CFBundleIconFile"]].data))); icon.Bounds().Dx() != 1024 {
		t.Errorf("the icon is %v", icon.Bounds())
	}
}

func TestLicencesAreThoseOfWhatIsLinkedIn(t *testing.T) {
	root := t.TempDir()
	tree := fstest.MapFS{}
	for name, text := range map[string]string{
		"go/LICENSE": "yes 1", "go/src/fmt/license.go": "never",
		"lib/COPYING": "yes 2", "lib/LICENSES/MIT.txt": "yes 3", "lib/a/fonts/license.md": "yes 4", "lib/a/images/LICENSE": "never",
		"bare/code.go": "", "lib/" + licencesFile: "never",
	} {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	must(0, os.CopyFS(root, tree))
	in := func(name, dir string) linked {
		return linked{Dir: filepath.Join(root, name, dir), Module: &module{name, "v1", filepath.Join(root, name)}}
	}
	goroot := filepath.Join(root, "go")
	packages := []linked{{Dir: filepath.Join(goroot, "src", "fmt")}, in("lib", "a/fonts"), in("lib", "assets"), in("lib", "")}

	text := string(must(gather(goroot, packages)))
	if strings.Count(text, "yes") != 4 || strings.Contains(text, "never") || strings.Contains(text, root) || !strings.Contains(text, "lib@v1/COPYING") {
		t.Errorf("got\n%s", text)
	}
	if _, err := gather(goroot, append(packages, in("bare", ""))); err == nil || !strings.Contains(err.Error(), "bare@v1") {
		t.Errorf("a module with no licence gave %v", err)
	}
}

func TestAnUnknownTargetListsTheRealOnes(t *testing.T) {
	if _, err := choose([]string{"linux-amd64", "darwin"}); err == nil || !strings.Contains(err.Error(), "macos-arm64") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyALibraryWhoseSourceIsShippedMayBeUnderTheLGPL(t *testing.T) {
	root := t.TempDir()
	must(0, os.WriteFile(filepath.Join(root, "LICENSE"), []byte("   GNU LESSER GENERAL PUBLIC LICENSE\n"), 0o600))
	for name, refused := range map[string]bool{site.LGPLModule: false, "example.org/aac": true} {
		if _, err := gather("", []linked{{Dir: root, Module: &module{name, "v1", root}}}); (err != nil) != refused {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
