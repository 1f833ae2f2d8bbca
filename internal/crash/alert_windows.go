package crash

import (
	"strings"

	"golang.org/x/sys/windows"
)

// Alert shows the message in a message box, which needs no graphics driver.
func Alert(message string, _ func(title, text string) error) error {
	text := windows.StringToUTF16Ptr(strings.ReplaceAll(message, "\x00", ""))
	_, err := windows.MessageBox(0, text, windows.StringToUTF16Ptr("Shoal"), windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
	return err
}
