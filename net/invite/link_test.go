package invite

import (
	"net/url"
	"strings"
	"testing"
)

func TestAPastedLinkIsItsCode(t *testing.T) {
	code := New("")
	w := code.String()
	for text, server := range map[string]string{
		"http://192.168.1.5:7274/#" + w:                             "192.168.1.5:7274",
		"http://192.168.1.5:7274#" + w:                              "192.168.1.5:7274",
		"192.168.1.5:7274/#" + w:                                    "192.168.1.5:7274",
		"HTTP://[fd00::5]:7274/?name=Ana&tv#" + strings.ToUpper(w):  "[fd00::5]:7274",
		"http://example.org/#" + w:                                  "example.org:80",
		"https://example.org/#" + w:                                 "wss://example.org",
		"https://example.org/shoal/#" + w:                           "",
		"https://example.org/index.html#" + w:                       "",
		"https://example.org/#" + w + "@other.org:7273":             "other.org:7273",
		"https://example.org/shoal/#" + w + "%40wss://other.org":    "wss://other.org",
		"Come and swim: <https://example.org/#" + w + ">. See you!": "wss://example.org",
		"“http://example.org:7273/#" + w + "”\r\n":                  "example.org:7273",
		"https://a.org/b/#" + strings.ReplaceAll(w, "-", "%20"):     "",
		"#" + w:                          "",
		w + "@ws://example.org:7273/sub": "ws://example.org:7273/sub",
	} {
		if got, err := Parse(text); err != nil || got != code.At(server) {
			t.Errorf("%q gave %q, %v; want %q", text, got, err, code.At(server))
		}
	}
}

func TestALinkThatLostItsCodeSaysSo(t *testing.T) {
	for text, want := range map[string]string{
		"http://example.org:7273/":  "no room code",
		"https://example.org/a/#":   "no room code",
		"http://":                   "cannot be read",
		"http://exa%mple/#a-b-c-d":  "cannot be read",
		"https://example.org/#help": "four words",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v; want %q", text, err, want)
		}
	}
}

func TestEveryLinkReadsBackAsItsCode(t *testing.T) {
	for _, address := range []string{"http://10.0.0.2:7274", "https://example.org/", "https://example.org/shoal/", "http://example.org/?tv"} {
		page, err := url.Parse(address)
		if err != nil {
			t.Fatal(err)
		}
		for _, server := range []string{"", "10.0.0.2:7274", "wss://example.org", "wss://example.org/shoal", "[fd00::5]:7273"} {
			code := New(server)
			if got, err := Parse(code.Link(page)); err != nil || got != code {
				t.Errorf("%s gave %q, %v; want %q", code.Link(page), got, err, code)
			}
		}
	}
}

func TestAServersLinkIsItsAddressAndTheWords(t *testing.T) {
	code := New("")
	for server, want := range map[string]string{
		"example.org:7273":        "http://example.org:7273/#" + code.String(),
		"wss://example.org":       "https://example.org/#" + code.String(),
		"wss://example.org/shoal": "https://example.org/shoal/#" + code.String() + "@wss://example.org/shoal",
	} {
		if got := code.At(server).ServerLink(); got != want {
			t.Errorf("at %s the link is %s; want %s", server, got, want)
		}
	}
	if page := code.ServerLink(); page != "" {
		t.Errorf("a code with no server has the page %s", page)
	}
}
