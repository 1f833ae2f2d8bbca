// Package input reads the pointer, keys, gamepads, fingers and typed text from Ebitengine, or from the page.
package input

import (
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"shoal/game/internal/helm"
	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/ui"
)

// Devices are all that a player can press. The zero value is ready to use.
type Devices struct {
	text      textInput
	touches   touches
	mouseDown bool
	pads      []ebiten.GamepadID

	// The key or button that would repeat, while down says that it is held.
	repeats ui.Key
	down    func() bool
	due     time.Time
	inMenu  bool // when it was pressed
}

const repeatAfter, repeatEvery = 400 * time.Millisecond, 40 * time.Millisecond

var namedKeys = map[ebiten.Key]ui.Key{
	ebiten.KeyEnter: ui.Enter, ebiten.KeyNumpadEnter: ui.Enter, ebiten.KeySpace: ui.Space, ebiten.KeyEscape: ui.Escape,
	ebiten.KeyTab: ui.Tab, ebiten.KeyHome: ui.Home, ebiten.KeyEnd: ui.End, ebiten.KeyBackspace: ui.Backspace, ebiten.KeyDelete: ui.Delete,
	ebiten.KeyArrowLeft: ui.Left, ebiten.KeyArrowRight: ui.Right, ebiten.KeyArrowUp: ui.Up, ebiten.KeyArrowDown: ui.Down,
	ebiten.KeyF3: ui.F3, ebiten.KeyF11: ui.F11,
}

var padKeys = [...]struct {
	button ebiten.StandardGamepadButton
	key    ui.Key
}{
	{ebiten.StandardGamepadButtonRightBottom, ui.Space},
	{ebiten.StandardGamepadButtonRightRight, ui.Escape},
	{ebiten.StandardGamepadButtonCenterRight, ui.Escape},
	{ebiten.StandardGamepadButtonRightTop, ui.Tab},
	{ebiten.StandardGamepadButtonLeftLeft, ui.Left},
	{ebiten.StandardGamepadButtonLeftRight, ui.Right},
	{ebiten.StandardGamepadButtonLeftTop, ui.Up},
	{ebiten.StandardGamepadButtonLeftBottom, ui.Down},
}

var steeringKeys = [...]struct {
	shortcut  ui.Key
	arrow     ebiten.Key
	button    ebiten.StandardGamepadButton
	direction pond.Vec
}{
	{'a', ebiten.KeyArrowLeft, ebiten.StandardGamepadButtonLeftLeft, pond.Vec{X: -1}},
	{'d', ebiten.KeyArrowRight, ebiten.StandardGamepadButtonLeftRight, pond.Vec{X: 1}},
	{'w', ebiten.KeyArrowUp, ebiten.StandardGamepadButtonLeftTop, pond.Vec{Y: -1}},
	{'s', ebiten.KeyArrowDown, ebiten.StandardGamepadButtonLeftBottom, pond.Vec{Y: 1}},
}

// Read returns what the player did since the last frame, but for fingers. Keys repeat only in a menu.
func (d *Devices) Read(now time.Time, inMenu bool) ui.Input {
	in := ui.Input{
		KeyCap:   keyCap,
		Pressed:  inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Released: inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft),
	}
	in.Pointer.X, in.Pointer.Y = ebiten.CursorPositionF()
	_, in.Wheel = ebiten.Wheel()
	// Unlike keys, a gamepad's buttons reach a window that is in the background.
	if d.pads = ebiten.AppendGamepadIDs(d.pads[:0]); len(d.pads) > 0 && !ebiten.IsFocused() {
		d.pads = d.pads[:0]
	}
	if composed := d.text.read(&in); composed {
		return in // The keys were the input method's.
	}
	press := func(key ui.Key, place ui.Place, down func() bool) {
		if in.Keys = append(in.Keys, stroke(key, place)); key != 0 {
			d.repeats, d.down, d.due, d.inMenu = key, down, now.Add(repeatAfter), inMenu
		}
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		press(keyFor(key), placeOf(key), func() bool { return ebiten.IsKeyPressed(key) })
	}
	for _, pad := range d.pads {
		d.readPad(pad, press)
	}
	repeatable := []ui.Key{ui.Left, ui.Right, ui.Up, ui.Down, ui.Tab, ui.Backspace, ui.Delete}
	// An arrow that was held to steer does not run through a menu that opens by itself.
	if slices.Contains(repeatable, d.repeats) && d.inMenu && now.After(d.due) && d.down() {
		in.Keys, d.due = append(in.Keys, stroke(d.repeats, "")), now.Add(repeatEvery)
	}
	return in
}

func (d *Devices) readPad(pad ebiten.GamepadID, press func(ui.Key, ui.Place, func() bool)) {
	standard := ebiten.IsStandardGamepadLayoutAvailable(pad)
	for i, k := range padKeys {
		pressed := inpututil.IsStandardGamepadButtonJustPressed(pad, k.button)
		if !standard { // On a pad that nobody has mapped, the first button at least dashes.
			pressed = i == 0 && inpututil.IsGamepadButtonJustPressed(pad, ebiten.GamepadButton0)
		}
		if pressed {
			press(k.key, "", func() bool { return ebiten.IsStandardGamepadButtonPressed(pad, k.button) })
		}
	}
}

// keyFor returns what a key means. A letter is the one on its cap, or, on a
// Greek or Cyrillic keyboard, the one that has its place on an American one.
func keyFor(key ebiten.Key) ui.Key {
	if named, ok := namedKeys[key]; ok {
		return named
	}
	if key >= ebiten.KeyDigit0 && key <= ebiten.KeyDigit9 {
		return '0' + ui.Key(key-ebiten.KeyDigit0)
	}
	switch name := ebiten.KeyName(key); {
	case len(name) == 1 && name[0] > ' ':
		return ui.Key(name[0])
	case key >= ebiten.KeyA && key <= ebiten.KeyZ:
		return 'a' + ui.Key(key-ebiten.KeyA)
	}
	return 0
}

// placeOf is empty for the keys that work the interface, and for modifiers other than Shift.
func placeOf(key ebiten.Key) ui.Place {
	_, named := namedKeys[key]
	modifier := slices.ContainsFunc([]string{"Control", "Alt", "Meta"}, func(name string) bool { return strings.HasPrefix(key.String(), name) })
	if named && key != ebiten.KeySpace || modifier || key == ebiten.KeyShift { // KeyShift comes with the left or the right one.
		return ""
	}
	return key.String()
}

func keyAt(place ui.Place) (key ebiten.Key, known bool) {
	err := key.UnmarshalText([]byte(place))
	return key, err == nil
}

func keyCap(place ui.Place) string {
	if key, known := keyAt(place); known {
		return ebiten.KeyName(key)
	}
	return ""
}

func stroke(key ui.Key, place ui.Place) ui.Stroke {
	s := ui.Stroke{Key: key, Place: place, Shift: ebiten.IsKeyPressed(ebiten.KeyShift)}
	control, alt := ebiten.IsKeyPressed(ebiten.KeyControl), ebiten.IsKeyPressed(ebiten.KeyAlt)
	if runtime.GOOS != "darwin" {
		s.Command, s.Word = control && !alt, control // Windows reports AltGr as both.
		return s
	}
	s.Command, s.Word = ebiten.IsKeyPressed(ebiten.KeyMeta), alt
	if end, ok := map[ui.Key]ui.Key{ui.Left: ui.Home, ui.Right: ui.End}[key]; ok && s.Command {
		s.Key = end
	}
	return s
}

// Steering returns the direction that is held on keys and d-pads, and how the sticks lean.
func (d *Devices) Steering(keymap ui.Keymap) (keys pond.Vec, sticks []helm.Stick) {
	for _, b := range steeringKeys {
		onPad := func(pad ebiten.GamepadID) bool { return ebiten.IsStandardGamepadButtonPressed(pad, b.button) }
		key, known := keyAt(keymap.Place(b.shortcut))
		if known && ebiten.IsKeyPressed(key) || ebiten.IsKeyPressed(b.arrow) || slices.ContainsFunc(d.pads, onPad) {
			keys = keys.Add(b.direction)
		}
	}
	for _, pad := range d.pads {
		lean := pond.Vec{X: ebiten.GamepadAxisValue(pad, 0), Y: ebiten.GamepadAxisValue(pad, 1)}
		if ebiten.IsStandardGamepadLayoutAvailable(pad) {
			lean.X = ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickHorizontal)
			lean.Y = ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickVertical)
		}
		sticks = append(sticks, helm.Stick{Pad: int(pad), Lean: lean})
	}
	return keys, sticks
}

// Dropped returns the files and folders that were dropped on the window in this
// frame. They are read through Ebitengine's file system, not by their real paths:
// a folder in it may be only the way to one dropped file, and the rest is private.
func Dropped() (songs []intent.Bring) {
	files := ebiten.DroppedFiles()
	if files == nil {
		return nil
	}
	entries, _ := fs.ReadDir(files, ".") // It returns those that it could read.
	for _, e := range entries {
		songs = append(songs, intent.Bring{FS: files, Path: e.Name()})
	}
	return songs
}

// FollowField points the system's text input at the field that has the focus. Call it after each frame.
func (d *Devices) FollowField(c *ui.Context) { d.text.follow(c) }
