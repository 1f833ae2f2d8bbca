//go:build e2e && linux

package rig

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// firefoxSettings keep it from asking anything of the network or the player, and send its console to standard output.
const firefoxSettings = `
user_pref("devtools.console.stdout.content", true);
user_pref("webgl.force-enabled", true);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("browser.startup.homepage_override.mstone", "ignore");
user_pref("browser.region.update.enabled", false);
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("termsofuse.bypassNotification", true);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("app.normandy.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("dom.push.connection.enabled", false);
`

// Firefox opens a link in a window that fills a display of its own. The machine's
// later programs, such as xdotool, get that display.
func (m *Machine) Firefox(link string, screen Screen) *Player {
	t := m.t
	t.Helper()
	m.startDisplay(screen)
	profile := m.profile()
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600))
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program = "firefox" // as on Ubuntu
	}
	cmd := exec.Command(program, "--profile", profile, "--no-remote", "--kiosk",
		"--width", fmt.Sprint(screen.Width), "--height", fmt.Sprint(screen.Height), link)
	events := m.newLog()
	console, stdout, err := os.Pipe()
	check(t, err)
	t.Cleanup(func() { _, _ = console.Close(), stdout.Close() })
	go func() {
		for lines := bufio.NewScanner(console); lines.Scan(); {
			var event string
			if json.Unmarshal([]byte(strings.TrimPrefix(lines.Text(), "console.log: ")), &event) == nil && strings.HasPrefix(event, `{"time"`) {
				fmt.Fprintln(events, event)
			}
		}
	}()
	cmd.Stdout = stdout
	return m.StartCmd(cmd).logging(events.Name())
}

func (m *Machine) startDisplay(screen Screen) {
	t := m.t
	t.Helper()
	x := m.Start("Xvfb", "-displayfd", "1", "-noreset", "-ac", "-screen", "0", fmt.Sprintf("%dx%dx24", screen.Width, screen.Height))
	t.Cleanup(func() {
		x.Signal(syscall.SIGTERM) // so that it removes its socket
		x.Wait()
	})
	Eventually(t, "the X server", func() bool { return strings.HasSuffix(x.Stdout(), "\n") })
	m.Setenv("DISPLAY", ":"+strings.TrimSpace(x.Stdout()))
}
