package protocol

import (
	"io"
	"strings"

	"github.com/boyi-engine/boyi/puzzles"
)

// readInstance is an instance and the text that it was read from. Front-ends
// resend a whole instance to step through its solution, and a large one is
// better not read again.
type readInstance struct {
	text     string
	instance puzzles.Playable
}

// countedFile adds what is read to a count of bytes.
type countedFile struct {
	io.ReadCloser
	count *int
}

func (f countedFile) Read(p []byte) (int, error) {
	n, err := f.ReadCloser.Read(p)
	*f.count += n
	return n, err
}

func (p *puzzleSubject) setPosition(text string) (err error) {
	p.size = len(text)
	if next, ok := p.resume(text); ok {
		p.instance, p.last = next, readInstance{text, next}
		return nil
	}
	p.origin, p.last = readInstance{}, readInstance{}
	// A file may change, so what comes from one is not kept.
	env, fromFile := p.env, false
	if env.Open != nil {
		env.Open = func(name string) (io.ReadCloser, error) {
			fromFile = true
			file, err := p.env.Open(name)
			return countedFile{file, &p.size}, err
		}
	}
	if p.instance, err = p.spec.Setup(text, env); err != nil {
		return err
	}
	if playable, ok := p.instance.(puzzles.Playable); ok && !fromFile && !strings.Contains(strings.ToLower(text), "moves") {
		p.origin = readInstance{text, playable}
		p.last = p.origin
	}
	return nil
}

// resume returns the instance that text describes, if that is the origin or
// follows from it by legal moves.
func (p *puzzleSubject) resume(text string) (puzzles.Playable, bool) {
	if p.origin.instance == nil {
		return nil, false
	}
	from := p.origin
	added, ok := strings.CutPrefix(text+" ", from.text+" moves ")
	if !ok {
		return from.instance, text == from.text
	}
	if rest, ok := strings.CutPrefix(text+" ", p.last.text+" "); ok && p.last.text != from.text {
		from, added = p.last, rest
	}
	next, err := from.instance.Play(strings.Fields(added)...)
	return next, err == nil
}
