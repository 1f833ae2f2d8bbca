package main

import (
	"bytes"
	"image"
	"os"

	"github.com/tc-hib/winres"
	versioninfo "github.com/tc-hib/winres/version"

	"shoal/assets"
)

var windows = platform{
	name: "windows", goos: "windows",
	ldflags: "-H windowsgui", // No console opens. Package main attaches to one that is there.
	prepare: plantResources, program: "shoal.exe", sign: signWindows,
}

// signWindows leaves the program unsigned if there is no certificate: Windows has nothing ad hoc.
func signWindows(files []file, c *certificate) (_ []file, err error) {
	if c != nil {
		files[0].data, err = c.signPE(files[0].data)
	}
	return files, err
}

// plantResources writes an object file beside main.go, where the linker looks for one.
func plantResources(arch, version string) (undo func(), err error) {
	set, err := resources(version)
	if err != nil {
		return nil, err
	}
	var object bytes.Buffer
	if err := set.WriteObject(&object, winres.Arch(arch)); err != nil {
		return nil, err
	}
	name := "resources_windows_" + arch + ".syso"
	return func() { _ = os.Remove(name) }, os.WriteFile(name, object.Bytes(), 0o644)
}

func resources(version string) (*winres.ResourceSet, error) {
	var set winres.ResourceSet
	set.SetManifest(winres.AppManifest{
		Compatibility:       winres.Win10AndAbove,
		DPIAwareness:        winres.DPIPerMonitorV2,
		LongPathAware:       true,
		UseCommonControlsV6: true,
	})

	var info versioninfo.Info
	for key, value := range map[string]string{
		versioninfo.ProductName:      "Shoal",
		versioninfo.FileDescription:  "Shoal", // the name in the firewall's prompt
		versioninfo.OriginalFilename: "shoal.exe",
		versioninfo.LegalCopyright:   "The Shoal authors, under the MIT licence",
	} {
		if err := info.Set(versioninfo.LangDefault, key, value); err != nil {
			return nil, err
		}
	}
	info.SetFileVersion(version)
	info.SetProductVersion(version)
	set.SetVersionInfo(info)

	var images []image.Image
	for _, size := range []int{256, 64, 48, 32, 24, 16} {
		images = append(images, assets.Icon(size))
	}
	icon, err := winres.NewIconFromImages(images)
	if err != nil {
		return nil, err
	}
	return &set, set.SetIcon(winres.ID(1), icon)
}
