package membership

import (
	"slices"

	"shoal/game/internal/wire"
	"shoal/net/invite"
	"shoal/net/link"
)

// A record is a wire.Membership with at least one code. Its methods return a new
// record and leave the old one as it is, so that views can share it.
type record wire.Membership

func (r record) current() string { return r.Codes[0].Words }

func (r record) index(words string) int {
	return slices.IndexFunc(r.Codes, func(c wire.Code) bool { return c.Words == words })
}

func (r record) members() (all []link.ID) {
	for _, c := range r.Codes {
		all = append(all, c.Holders...)
	}
	return all
}

// wellFormed reports whether every code is four words and no more.
func (r record) wellFormed() bool {
	return !slices.ContainsFunc(r.Codes, func(c wire.Code) bool { return !isWords(c.Words) })
}

func isWords(text string) bool {
	code, err := invite.Parse(text)
	return err == nil && code.Words() == text
}

// movedTo makes words the current code, unless it is already. The caller must add
// the removal that caused the move, or that player would be told the new code.
func (r record) movedTo(words string) record {
	if r.index(words) != 0 {
		others := slices.DeleteFunc(slices.Clone(r.Codes), func(c wire.Code) bool { return c.Words == words })
		r.Codes = append([]wire.Code{{Words: words}}, others...)
	}
	return r
}

// skippedTo is movedTo for a player who does not know who was removed on the way.
// Any of the members might have been, so it forgets them all.
func (r record) skippedTo(words string) record {
	if r.index(words) == 0 {
		return r
	}
	r = r.movedTo(words)
	for i := range r.Codes {
		r.Codes[i].Holders = nil
	}
	return r
}

// holds reports whether a player is listed at a code.
func (r record) holds(id link.ID, words string) bool {
	i := r.index(words)
	return i >= 0 && slices.Contains(r.Codes[i].Holders, id)
}

// with returns the union of two records, under r's current code. Each member is
// listed once, at the latest code that it is known to hold, and nobody who was removed is.
func (r record) with(other record) record {
	all := record{Codes: slices.Clone(r.Codes), Removed: latest(r.Removed, other.Removed)}
	for _, c := range other.Codes {
		if i := all.index(c.Words); i >= 0 {
			all.Codes[i].Holders = slices.Concat(all.Codes[i].Holders, c.Holders)
		} else {
			all.Codes = append(all.Codes, c)
		}
	}
	all.Codes = all.Codes[:min(len(all.Codes), wire.MaxCodes)]
	listed := slices.Clone(all.Removed)
	for i, c := range all.Codes {
		unlisted := slices.DeleteFunc(slices.Clone(c.Holders), func(id link.ID) bool { return slices.Contains(listed, id) })
		all.Codes[i].Holders = latest(unlisted)
		listed = append(listed, unlisted...)
	}
	return all
}

// withHolder notes that a player holds the current code.
func (r record) withHolder(id link.ID) record {
	return r.with(record{Codes: []wire.Code{{Words: r.current(), Holders: []link.ID{id}}}})
}

// latest joins lists of ids, and keeps the last mention of each of the last wire.MaxMembers.
func latest(lists ...[]link.ID) (ids []link.ID) {
	for _, id := range slices.Backward(slices.Concat(lists...)) {
		if len(ids) < wire.MaxMembers && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids)
	return ids
}
