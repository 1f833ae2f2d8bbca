package bot

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sort"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"shoal/game/internal/pond"
)

const (
	mostPointerBytes = 16 << 20 // over three hours at 60 rows a second
	longestRecording = 24 * time.Hour
	mostTitleRows    = 50 // above the header
)

// A recording is where a pointer was, in order of time, from time zero.
type recording []sample

type sample struct {
	at    time.Duration
	place pond.Vec
}

// at returns where the pointer is that long after the recording began to loop.
func (r recording) at(elapsed time.Duration) pond.Vec {
	// The last place is held for an average row's time, so that it is played too.
	last := r[len(r)-1].at
	if last > 0 {
		elapsed %= last + last/time.Duration(len(r)-1)
	}
	return r[sort.Search(len(r), func(i int) bool { return r[i].at > elapsed })-1].place
}

func readPointer(path string) (recording, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the pointer file (%w): check its name", err)
	}
	defer f.Close()
	r, err := parsePointer(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// parsePointer reads the table as a script writes it or a spreadsheet saves it.
func parsePointer(file io.Reader) (recording, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), mostPointerBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%w: give --pointer a CSV file", err)
	}
	if len(text) > mostPointerBytes {
		return nil, fmt.Errorf("it is over %d MB: use a shorter recording, which will loop", mostPointerBytes>>20)
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	for _, separator := range ",;\t|" {
		table := csv.NewReader(bytes.NewReader(text))
		table.Comma, table.FieldsPerRecord, table.LazyQuotes = separator, -1, true
		table.TrimLeadingSpace = separator != '\t'
		if header, ok := findHeader(table); ok {
			rows, err := readRows(table, header)
			if err != nil {
				return nil, err
			}
			return record(rows)
		}
	}
	return nil, errors.New("it has no header with ms, x and y: save it as CSV, with ms,x,y as its first line")
}

var columns = [3]string{"ms", "x", "y"}

func findHeader(table *csv.Reader) ([]string, bool) {
	for range mostTitleRows {
		header, err := table.Read()
		if err != nil {
			break
		}
		for i, name := range header {
			header[i] = strings.ToLower(strings.TrimSpace(name))
		}
		if !slices.ContainsFunc(columns[:], func(name string) bool { return !slices.Contains(header, name) }) {
			return header, true
		}
	}
	return nil, false
}

// A row is a line's ms, x and y, as they were written.
type row struct {
	line  int
	cells [len(columns)]string
}

func readRows(table *csv.Reader, header []string) ([]row, error) {
	for _, name := range columns {
		if slices.Contains(header[slices.Index(header, name)+1:], name) {
			return nil, fmt.Errorf("two columns are named %s: remove one", name)
		}
	}
	var rows []row
	for {
		cells, err := table.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, fmt.Errorf("%w: save it as CSV again", err)
		}
		var r row
		r.line, _ = table.FieldPos(0)
		for i, name := range columns {
			if at := slices.Index(header, name); at < len(cells) {
				r.cells[i] = strings.TrimSpace(cells[at])
			}
		}
		switch {
		case r.cells == [len(columns)]string{} || strings.HasPrefix(cells[0], "#"):
		case len(cells) > len(header) && strings.TrimSpace(strings.Join(cells[len(header):], "")) != "":
			return nil, fmt.Errorf("line %d has more cells than the header: write decimals with a point, and thousands with no mark", r.line)
		default:
			rows = append(rows, r)
		}
	}
}

func record(rows []row) (recording, error) {
	if len(rows) == 0 {
		return nil, errors.New("it has no rows: add one for each place, such as 0,0.5,0.5")
	}
	// Places never reach a thousand, so a comma in one is the file's decimal mark.
	style := decimalPoint
	if slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(r.cells[1]+r.cells[2], ",") }) {
		style = decimalComma
	}
	rec := make(recording, 0, len(rows))
	var first, latest float64
	for _, r := range rows {
		var v [len(columns)]float64
		for i, cell := range r.cells {
			var ok bool
			if v[i], ok = style.parse(cell); !ok {
				return nil, fmt.Errorf("line %d: %s is %.20q: write a number such as %s, or remove the line", r.line, columns[i], cell, style.example)
			}
		}
		ms, x, y := v[0], v[1], v[2]
		if len(rec) == 0 {
			first, latest = ms, ms
		}
		switch {
		case min(x, y) < 0 || max(x, y) > 1:
			return nil, fmt.Errorf("line %d: the place %v, %v is outside 0 to 1: divide pixels by the screen's size", r.line, x, y)
		case ms < latest:
			return nil, fmt.Errorf("line %d: ms goes back from %v to %v: sort the rows by ms", r.line, latest, ms)
		case ms-first > float64(longestRecording.Milliseconds()):
			return nil, fmt.Errorf("line %d is over a day after the first: check that ms is in milliseconds", r.line)
		}
		latest = ms
		rec = append(rec, sample{time.Duration((ms - first) * float64(time.Millisecond)), pond.Vec{X: x * pond.Width, Y: y * pond.Height}})
	}
	return rec, nil
}
