//go:build e2e && linux

package browser_test

import (
	"testing"

	"shoal/e2e/internal/rig"
)

func TestAControllerInJapanesePlaysASongToItsResult(t *testing.T) {
	home := rig.NewLab(t).Home(rig.Offline)
	ann, link := invite(home.Machine(), "--song", rig.Tune(t, t.TempDir(), tune, 12), "--start-with", "3")
	phone := open(t, home.Machine().Chromium(), rig.Phone, link, "name=Cat", "pad", "lang=ja")
	if !rig.Eval[bool](phone, `document.documentElement.lang === "ja" && reload.textContent === "再読み込み"`) {
		t.Error("the loader is not in Japanese")
	}
	ann.Await("joined", rig.About(phone.ID()))
	phone.Touch(rig.Finger{X: 180, Y: 200})
	steers(t, ann, phone.ID(), func(side float64) { phone.Touch(rig.Finger{X: 180 + 90*side, Y: 200}) })
	phone.Touch()
	// Water would be far brighter at the window's edge than a controller's plain ground.
	picture := look(t, phone, "pad")
	if _, green, _, _ := picture.At(2, picture.Bounds().Dy()/4).RGBA(); green>>8 > 40 {
		t.Errorf("the pond is drawn: its green is %d", green>>8)
	}
	home.Machine().Bot(ann.Code()) // The song starts only now, so that its podium cannot interrupt the steering.
	finish(t, ann, phone.Player)
	look(t, phone, "pad-result")
}
