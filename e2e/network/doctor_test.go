//go:build e2e && linux

package network_test

import (
	"regexp"
	"strings"
	"testing"

	"shoal/e2e/internal/rig"
)

func TestTheDoctorTellsEachKindOfHomeApart(t *testing.T) {
	t.Parallel()
	lab := rig.NewLab(t)
	lab.Server.Shoal("serve")
	mosquitto(t, lab, "")
	nostr(lab)
	coturn(t, lab)
	lab.Server.AwaitPort(serveAddress)
	reached := []string{`ok +LAN`, `ok +server`, `ok +MQTT`, `ok +Nostr`}
	for kind, lines := range map[rig.Kind][]string{
		rig.Cone:      append(reached, `ok +NAT +ordinary`, `ok +relay`),
		rig.Symmetric: append(reached, `FAIL +NAT .*symmetric`, `ok +relay`),
		rig.NoUDP:     append(reached, `FAIL +NAT .*UDP may be blocked`, `FAIL +relay`),
		rig.Offline:   {`ok +LAN`, `FAIL +server`, `FAIL +MQTT`, `FAIL +Nostr`, `FAIL +relay`},
	} {
		doctor := lab.Home(kind).Machine().Shoal("doctor", "--no-public",
			"--server", serveAddress, "--mqtt", mqttURL, "--nostr", nostrURL, "--ice", stunURL, "--ice", coturnURL)
		doctor.Wait()
		report := doctor.Stdout()
		for _, line := range lines {
			if !regexp.MustCompile(`(?m)^` + line).MatchString(report) {
				t.Errorf("no line like %q in:\n%s", line, report)
			}
		}
		if strings.Contains(report, "pellet") {
			t.Errorf("the relay's password is in:\n%s", report)
		}
	}
}
