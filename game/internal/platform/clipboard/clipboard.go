// Package clipboard copies and pastes text on a stock desktop, with nothing more installed.
package clipboard
