package picture_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/explain/internal/picture"
)

var awkwardNames = []string{
	`say "hi"`, `<b>x</b>`, `</text><script>alert(1)</script>`, "博弈 节点", `back\slash\N\`, "a&amp;b & &#65;", "it's {a|b}; -> n0", "100%d", "]]>",
}

// named returns a picture with name in every place that holds text.
func named(name string) *picture.Picture {
	p := picture.New(name)
	p.Summary, p.Cut, p.Legend = []string{name}, name, []picture.Meaning{{Tone: picture.Open, Text: name}}
	look := picture.Look{Tone: picture.Open, Notes: []string{name}}
	for range 3 {
		p.AddNode(picture.Node{Label: name, Look: look})
	}
	p.AddEdge(picture.Edge{To: 1, Label: name, Connector: 1})
	p.AddEdge(picture.Edge{To: 2, Label: name, Connector: 1})
	panel := picture.NewPanel(name, name)
	panel.Add(name)
	p.Panels = []picture.Panel{panel}
	return p
}

func render(t *testing.T, write func(io.Writer, picture.View) error, v picture.View) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, v); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// texts returns what the text elements of an SVG say.
func texts(t *testing.T, svg []byte) (found []string) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found
		} else if err != nil {
			t.Fatalf("%v in %s", err, svg)
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "text" {
			var text string
			if err := decoder.DecodeElement(&text, &start); err != nil {
				t.Fatal(err)
			}
			found = append(found, text)
		}
	}
}

func TestNamesStayTextInSVGAndJSON(t *testing.T) {
	for _, name := range awkwardNames {
		p := named(name)
		if got := texts(t, render(t, p.WriteSVG, picture.View{})); !slices.Equal(got, slices.Repeat([]string{name}, 15)) {
			t.Errorf("SVG says %q, want %q 15 times", got, name)
		}
		var read picture.Picture
		if err := json.Unmarshal(render(t, p.WriteJSON, picture.View{}), &read); err != nil || read.Nodes[2].Label != name {
			t.Errorf("JSON gives %+v, %v", read, err)
		}
	}
}

func TestNamesStayTextThroughGraphviz(t *testing.T) {
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	run := func(name, format string) []byte {
		dot := exec.CommandContext(t.Context(), "dot", format)
		var complaints bytes.Buffer
		dot.Stdin, dot.Stderr = bytes.NewReader(render(t, named(name).WriteDOT, picture.View{})), &complaints
		out, err := dot.Output()
		if err != nil || strings.Contains(complaints.String(), "rror:") {
			t.Fatalf("%.40q: %v: %s", name, err, &complaints)
		}
		return out
	}
	for _, name := range awkwardNames {
		got := slices.DeleteFunc(texts(t, run(name, "-Tsvg")), func(text string) bool { return text == "AND" })
		if !slices.Equal(got, slices.Repeat([]string{name}, 11)) {
			t.Errorf("Graphviz draws %q, want %q 11 times", got, name)
		}
	}
	run(strings.Repeat("\U000e0001\u0301", 3000)+"\x00", "-Tcanon")
}

func TestControlCharactersAreSpelledOut(t *testing.T) {
	p := named("a\x1b[2J\n\x00\uffff\xff")
	want := `a\x1b[2J\n\x00\uffff` + "\ufffd"
	if got := texts(t, render(t, p.WriteSVG, picture.View{})); got[0] != want {
		t.Errorf("SVG says %q, want %q", got[0], want)
	}
	if text := string(render(t, p.WriteText, picture.View{})); strings.ContainsAny(text, "\x1b\x00") || !strings.Contains(text, want) {
		t.Errorf("the text is %q", text)
	}
}

func TestStepsShowTheirMoment(t *testing.T) {
	p := picture.New("title")
	root := p.AddNode(picture.Node{Label: "root", Look: picture.Look{Notes: []string{"before"}}})
	p.Step("one")
	p.Nodes[root].Notes = []string{"after"}
	p.AddEdge(picture.Edge{To: p.AddNode(picture.Node{Label: "child"})})
	p.Step("two")
	for step, want := range [][]string{{"root", "after", "child"}, {"root", "before"}, {"root", "after", "child"}} {
		if got := texts(t, render(t, p.WriteSVG, picture.View{Step: step, Bare: true, Dark: true})); !slices.Equal(got, want) {
			t.Errorf("step %d shows %q, want %q", step, got, want)
		}
	}
	for _, write := range []func(io.Writer, picture.View) error{p.WriteText, p.WriteJSON, p.WriteDOT, p.WriteSVG} {
		if err := write(io.Discard, picture.View{Step: 3}); err == nil {
			t.Error("a step beyond the last was written")
		}
	}
}

func Example() {
	p := picture.New("Breakfast")
	root := p.AddNode(picture.Node{Label: "breakfast"})
	for _, part := range []string{"tea", "toast"} {
		p.AddEdge(picture.Edge{From: root, To: p.AddNode(picture.Node{Label: part}), Connector: 1})
	}
	p.Summary = []string{"Both are needed."}
	_ = p.WriteText(os.Stdout, picture.View{})
	// Output:
	// Breakfast
	//
	// breakfast
	// └─ AND
	//    ├─ tea
	//    └─ toast
	//
	// Both are needed.
}
