package textio_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/format/textio"
)

func Example() {
	text, _ := io.ReadAll(textio.NewReader(strings.NewReader("\xff\xfe4\x00 \x00T\x00o\x00 \x002\x00")))
	fmt.Println(textio.CutWord(string(text), "to"))
	// Output: 4 2 true
}

func TestWrapBreaksOnlyPastThePage(t *testing.T) {
	long := strings.Repeat("é", textio.PageWidth-2)
	if got, want := textio.Wrap([]string{long, "a", "b", "c"}), long+" a\nb c\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestPrintableQuotesOnlyControls(t *testing.T) {
	if got := textio.Printable("é\"") + textio.Printable("\x1b[0m"); got != `é""\x1b[0m"` {
		t.Errorf("got %s", got)
	}
}

func TestTextThatIsNotUTF8IsLocatedAndEscaped(t *testing.T) {
	const text = "é\nBj\xf6rk é\n"
	if err := textio.CheckUTF8(text); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || textio.CheckUTF8("é") != nil {
		t.Errorf("got %v", err)
	}
	if got := textio.EscapeInvalid("é") + textio.EscapeInvalid("Bj\xf6rk"); got != `éBj\xf6rk` {
		t.Errorf("got %q", got)
	}
}
