//go:build e2e && linux

package network_test

import (
	"regexp"
	"testing"

	"shoal/e2e/internal/rig"
)

func TestAHomeWhoseRouterGivesAPortIsReachedFromBehindAStrictOne(t *testing.T) {
	t.Parallel()
	for _, protocol := range []rig.PortProtocol{rig.PCP, rig.NATPMP, rig.UPnP} {
		t.Run(string(protocol), func(t *testing.T) {
			t.Parallel()
			lab := rig.NewLab(t)
			mosquitto(t, lab, "")
			home := lab.Home(rig.Symmetric)
			home.MapPorts(protocol)
			m := home.Machine()
			wantDiagnosis(t, m, `ok +router +gives a port by `+string(protocol), "--no-lan") // with no multicast

			// With no STUN or TURN server, the mapped port is the only route that there can be.
			m.Bot("--no-port-map").Code()
			ann := m.Bot("--mqtt", mqttURL)
			bob := join(lab.Home(rig.Symmetric).Machine(), ann, "--mqtt", mqttURL)
			awaitRoute(t, ann, bob, "direct")
			if open := home.MappedPorts(); open != 1 {
				t.Errorf("%d ports are open, want only that of the player who asked", open)
			}
			ann.Stop()
			rig.Eventually(t, "the port to be given back", func() bool { return home.MappedPorts() == 0 })
		})
	}
}

func wantDiagnosis(t *testing.T, m *rig.Machine, line string, flags ...string) {
	t.Helper()
	doctor := m.Shoal(append([]string{"doctor", "--no-public"}, flags...)...)
	doctor.Wait()
	if !regexp.MustCompile(`(?m)^` + line).MatchString(doctor.Stdout()) {
		t.Errorf("no line like %q in:\n%s", line, doctor.Stdout())
	}
}

func TestTheDoctorNamesAFirewallOnThisMachine(t *testing.T) {
	t.Parallel()
	home := rig.NewLab(t).Home(rig.Offline)
	mute, deaf := home.Machine(), home.Machine()
	mute.StopBroadcasts()
	deaf.DropBroadcasts()
	wantDiagnosis(t, mute, `FAIL +LAN .*let out UDP port 7273`)
	wantDiagnosis(t, deaf, `FAIL +LAN .*let in UDP port 7273`)
}

func TestTheDoctorNamesARefusedLogin(t *testing.T) {
	t.Parallel()
	lab := rig.NewLab(t)
	mosquitto(t, lab, "allow_anonymous false\n")
	wantDiagnosis(t, lab.Server, `FAIL +MQTT .*refused the login`, "--mqtt", mqttURL)
}

func TestASongCrossesAPathThatDropsLongDatagrams(t *testing.T) {
	t.Parallel()
	lines, machines := apart(t, 2)
	lines[1].DropLongerThan(1280)
	ann := machines[0].Bot("--server", serveAddress, "--song", shortSong(t, 30), "--start-with", "2")
	bob := join(machines[1], ann)
	if ours, theirs := ann.Await("song"), bob.Await("song"); ours.Title != "pulse" || theirs.Title != ours.Title {
		t.Errorf("they play %s and %s", ours.Line, theirs.Line)
	}
	awaitPlay(t, ann, bob)
}

func TestFriendsWhoHearNoBroadcastsMeetByAddress(t *testing.T) {
	t.Parallel()
	machines := onOneLAN(rig.NewLab(t).Home(rig.Offline))
	machines[0].DropBroadcasts()
	machines[1].DropBroadcasts()
	ann := machines[0].Bot("--web", ":7274")
	machines[1].AwaitPort("192.168.1.10:7274")
	awaitOneRoom(t, ann, machines[1].Bot(ann.Code()+"@192.168.1.10:7274"))
}
