package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/boyi-engine/boyi/internal/measure/progress"
)

// A standing is written after a tenth of the time so far, within these bounds.
const (
	shortestStandingGap = 10 * time.Second
	longestStandingGap  = 5 * time.Minute
)

// gamesProgress shows how a series of games stands: in a bar on a terminal, and
// otherwise in a line from time to time.
type gamesProgress struct {
	// lines is nil on a terminal.
	lines        io.Writer
	bar          *progressbar.ProgressBar
	began, shown time.Time
	// resumed games took no time, and would spoil the estimate of the time left.
	resumed int
}

func newGamesProgress() *gamesProgress {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		return &gamesProgress{}
	}
	return &gamesProgress{lines: os.Stderr}
}

// show takes a planned of -1 where the end is not known.
func (p *gamesProgress) show(played, planned int, headline func() string) {
	now := time.Now()
	if p.began.IsZero() {
		p.began, p.shown, p.resumed = now, now, played
	}
	if p.lines != nil {
		if now.Sub(p.shown) >= min(max(now.Sub(p.began)/10, shortestStandingGap), longestStandingGap) {
			p.shown = now
			count := fmt.Sprint(played)
			if planned >= 0 {
				count += fmt.Sprint(" of ", planned)
			}
			fmt.Fprintf(p.lines, "%s games: %s\n", count, headline())
		}
		return
	}
	if p.bar == nil {
		if planned >= 0 {
			planned = max(1, planned-p.resumed)
		}
		p.bar = progress.New(int64(planned), headline())
		// This leaves room for the headline in 80 columns.
		progressbar.OptionSetWidth(10)(p.bar)
		_ = p.bar.RenderBlank()
	}
	if now.Sub(p.shown) > 100*time.Millisecond {
		p.shown = now
		p.bar.Describe(headline())
		_ = p.bar.Set(played - p.resumed)
	}
}

func (p *gamesProgress) end() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
