package main

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

// skeleton reads SMILES into the neighbours of each carbon atom.
func skeleton(smiles string) (bonds [][]int) {
	stack := []int{-1}
	for _, r := range smiles {
		switch top := len(stack) - 1; r {
		case '(':
			stack = append(stack, stack[top])
		case ')':
			stack = stack[:top]
		default:
			bonds = append(bonds, nil)
			if atom, last := len(bonds)-1, stack[top]; last >= 0 {
				bonds[atom], bonds[last] = []int{last}, append(bonds[last], atom)
			}
			stack[top] = len(bonds) - 1
		}
	}
	return bonds
}

// shape describes the tree at atom so that the order of branches does not show.
func shape(bonds [][]int, atom, from int) string {
	var below []string
	for _, next := range bonds[atom] {
		if next != from {
			below = append(below, shape(bonds, next, atom))
		}
	}
	slices.Sort(below)
	return "(" + strings.Join(below, "") + ")"
}

func TestStructuresAreAllThereAndAllDifferent(t *testing.T) {
	for i, want := range []int{1, 1, 1, 2, 3, 5, 9, 18, 35, 75, 159, 355, 802, 1858} {
		carbons := i + 1
		structures, err := isomers(t.Context(), formula{carbons, 2*carbons + 2})
		if err != nil {
			t.Fatal(err)
		}
		distinct := map[string]bool{}
		for _, s := range structures {
			bonds, shapes := skeleton(s), []string(nil)
			for atom := range bonds {
				if shapes = append(shapes, shape(bonds, atom, -1)); len(bonds[atom]) > 4 || len(bonds) != carbons {
					t.Fatalf("%s is no alkane with %d carbon atoms", s, carbons)
				}
			}
			distinct[slices.Min(shapes)] = true
		}
		if len(structures) != want || len(distinct) != want {
			t.Errorf("C%d: %d structures, %d of them different; want %d", carbons, len(structures), len(distinct), want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{"C4H8": "no alkane", "C4H9": "no alkane", "H2O": "not a formula", "C2H6O": "not a formula", "C99H200": "1 to 20"} {
		if err := run(t.Context(), text, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func Example() {
	_ = run(context.Background(), "C₅H₁₂", os.Stdout)
	// Output:
	// C(CC)CC
	// C(C)(C)CC
	// C(C)(C)(C)C
	// Structures of C₅H₁₂: 3
}
