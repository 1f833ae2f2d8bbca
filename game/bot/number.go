package bot

import (
	"regexp"
	"strconv"
	"strings"
)

// A numberStyle is how a spreadsheet's language writes numbers.
type numberStyle struct {
	form    *regexp.Regexp
	plain   *strings.Replacer
	example string
}

var (
	decimalPoint = newNumberStyle(".", ",")
	decimalComma = newNumberStyle(",", ".")
)

func newNumberStyle(decimal, thousands string) numberStyle {
	const spaces = " \u00a0\u202f'’"
	swaps := []string{decimal, "."}
	for _, mark := range thousands + spaces {
		swaps = append(swaps, string(mark), "")
	}
	return numberStyle{
		form:    regexp.MustCompile(`^[-+]?(\d*|[1-9]\d{0,2}([` + thousands + spaces + `]\d{3})+)([` + decimal + `]\d*)?([eE][-+]?\d+)?$`),
		plain:   strings.NewReplacer(swaps...),
		example: "0" + decimal + "5",
	}
}

func (s numberStyle) parse(cell string) (float64, bool) {
	v, err := strconv.ParseFloat(s.plain.Replace(cell), 64)
	return v, err == nil && s.form.MatchString(cell)
}
