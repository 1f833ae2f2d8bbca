package room

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func parts() []reflect.StructField { return slices.Collect(reflect.TypeFor[Room]().Fields()) }

// pointers returns what a part points to, itself or through the structs of this package that it holds.
func pointers(part reflect.Type) (to []reflect.Type) {
	switch {
	case part.Kind() == reflect.Pointer:
		return []reflect.Type{part.Elem()}
	case part.Kind() == reflect.Struct && part.PkgPath() == reflect.TypeFor[Room]().PkgPath():
		for field := range part.Fields() {
			to = append(to, pointers(field.Type)...)
		}
	}
	return to
}

func TestEachPartUsesOnlyEarlierOnes(t *testing.T) {
	all := parts()
	for i, part := range all {
		for _, used := range pointers(part.Type) {
			later := slices.ContainsFunc(all[i:], func(p reflect.StructField) bool { return p.Type == used })
			if later || used == reflect.TypeFor[Room]() {
				t.Errorf("%s points to %v", part.Name, used)
			}
		}
	}
}

// The parts that are packages have the compiler for this. For the rest, look for
// an assignment such as h.water.pellets = nil.
func TestNoPartWritesToAnother(t *testing.T) {
	names, _ := filepath.Glob("*.go")
	files := token.NewFileSet()
	check := func(target ast.Expr) {
		for field, ok := target.(*ast.SelectorExpr); ok; field, ok = field.X.(*ast.SelectorExpr) {
			owner, through := field.X.(*ast.SelectorExpr)
			if through && slices.ContainsFunc(parts(), func(p reflect.StructField) bool { return p.Name == owner.Sel.Name }) {
				t.Errorf("%v writes to %s.%s", files.Position(target.Pos()), owner.Sel, field.Sel)
			}
		}
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(files, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.AssignStmt:
				for _, target := range node.Lhs {
					check(target)
				}
			case *ast.IncDecStmt:
				check(node.X)
			}
		}
	}
}
