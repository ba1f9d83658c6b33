//go:build !race

package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

// browser is a page in headless Chromium, worked with real clicks and keys.
// The race detector would only make its large library slow to compile.
type browser struct {
	t   testing.TB
	ctx context.Context
	url string
}

func findChromium(t testing.TB) string {
	suites.NeedLongRun(t)
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "headless-shell"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("no Chromium is on PATH, so the page is not tested")
	return ""
}

// chromium is the one browser that all tests share, since it is slow to start.
var chromium struct {
	sync.Once
	ctx  context.Context
	quit func()
	err  error
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.quit != nil {
		chromium.quit()
	}
}

func sharedChromium(t testing.TB) context.Context {
	path := findChromium(t)
	chromium.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1280, 900),
			chromedp.DisableGPU, chromedp.Flag("force-prefers-reduced-motion", true), chromedp.Flag("no-proxy-server", true))
		if os.Geteuid() == 0 {
			options = append(options, chromedp.NoSandbox)
		}
		allocator, quit := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
		chromium.ctx, _ = chromedp.NewContext(allocator)
		chromium.quit, chromium.err = quit, chromedp.Do(chromium.ctx)
	})
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
	return chromium.ctx
}

// launch starts a server of the built-in games and puzzles, and opens its page.
func launch(t testing.TB) browser { return browse(t, "http://"+start(t, testConfig())+"/") }

// browse opens a page in a new tab. Anything on its console fails the test.
func browse(t testing.TB, url string) browser {
	ctx, quit := chromedp.NewContext(sharedChromium(t))
	b := browser{t, ctx, url}
	messages, drained := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(drained)
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("console: %v", message)
		}
	}()
	t.Cleanup(func() {
		quit()
		<-drained
	})
	b.do(chromedp.Navigate(b.url))
	b.waitFor(".board")
	return b
}

// run is a subtest in the same page.
func (b browser) run(name string, test func(browser)) {
	b.t.(*testing.T).Run(name, func(t *testing.T) { test(browser{t, b.ctx, b.url}) })
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func evaluate[T any](b browser, format string, args ...any) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func (b browser) has(selector string) bool {
	return evaluate[bool](b, `[...document.querySelectorAll(%q)].some((e) => e.checkVisibility())`, selector)
}

func (b browser) text(selector string) string {
	return evaluate[string](b, `[...document.querySelectorAll(%q)].map((e) => e.textContent).join('|')`, selector)
}

func (b browser) wait(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience / 3); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("still waiting for %s; the page says %q", what, b.text("#notice:not([hidden]), .status, .verdict, .moves, .stepper output"))
		}
	}
}

func (b browser) waitFor(selector string) {
	b.t.Helper()
	b.wait(selector, func() bool { return b.has(selector) })
}

func (b browser) waitText(selector, want string) {
	b.t.Helper()
	b.wait(fmt.Sprintf("%q in %s", want, selector), func() bool { return strings.Contains(b.text(selector), want) })
}

// visit follows a link within the page, and waits until it has been drawn.
func (b browser) visit(hash string) {
	b.t.Helper()
	evaluate[string](b, `document.querySelectorAll('.board, .picture').forEach((e) => e.remove()); location.hash = %q`, hash)
	b.waitFor(".board, .picture, #notice")
}

// centre scrolls to the element that a script finds, and returns its middle.
func (b browser) centre(find string) (x, y float64) {
	b.t.Helper()
	var point []float64
	b.wait(find, func() bool {
		point = evaluate[[]float64](b, `((e) => {
			if (!e?.checkVisibility()) return [];
			e.scrollIntoView({ block: 'nearest' });
			const box = e.getBoundingClientRect();
			return [box.x + box.width / 2, box.y + box.height / 2];
		})(%s)`, find)
		return len(point) == 2
	})
	return point[0], point[1]
}

func selected(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// clickOn clicks the element that a script finds. An answer from the engine can
// move or replace it after it was aimed at. Such a click is stopped and made again.
func (b browser) clickOn(find string) {
	b.t.Helper()
	b.wait("a click to land on "+find, func() bool {
		x, y := b.centre(find)
		evaluate[bool](b, `window.aim?.abort(); window.aim = new AbortController(); window.landed = false;
			addEventListener('click', (event) => {
				window.landed = Boolean((%s)?.contains(event.target));
				if (!window.landed) event.stopPropagation(), event.preventDefault();
			}, { capture: true, once: true, signal: window.aim.signal }); true`, find)
		b.do(chromedp.MouseClickXY(x, y))
		return evaluate[bool](b, "window.landed")
	})
}

func (b browser) click(selector string) {
	b.t.Helper()
	b.clickOn(selected(selector))
}

// press clicks the button or link with a label.
func (b browser) press(label string) {
	b.t.Helper()
	b.clickOn(fmt.Sprintf(`[...document.querySelectorAll('button, a')].find((e) => (e.ariaLabel ?? e.textContent) === %q && e.checkVisibility())`, label))
}

// pinch moves two fingers on either side of a point from one distance to another.
func (b browser) pinch(x, y, from, to float64) {
	b.t.Helper()
	fingers := func(distance float64) []*input.TouchPoint {
		return []*input.TouchPoint{{X: x - distance, Y: y, ID: new(0.0)}, {X: x + distance, Y: y, ID: new(1.0)}}
	}
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: fingers(from)},
		{Type: input.DispatchTouchEventTypeTouchMove, TouchPoints: fingers(to)},
		{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, touch); err != nil {
			b.t.Fatal(err)
		}
	}
}

// enter sets a field, as typing or choosing would.
func (b browser) enter(name, value string) {
	b.t.Helper()
	evaluate[bool](b, `((e) => (e.value = %q, e.dispatchEvent(new Event('change'))))(document.getElementsByName(%q)[0])`, value, name)
}

// paste loads text through the Position box.
func (b browser) paste(text string) {
	b.t.Helper()
	b.enter("paste", text)
	b.press("Load")
}

// typeInto focuses a field and presses keys.
func (b browser) typeInto(name, keys string) {
	b.t.Helper()
	b.do(chromedp.Focus(chromedp.CSS("[name="+name+"]")), chromedp.KeyEvent(keys))
}

func (b browser) value(name string) string {
	return evaluate[string](b, "document.getElementsByName(%q)[0].value", name)
}

// waitExactly waits until the elements' texts, joined by "|", are want.
func (b browser) waitExactly(selector, want string) {
	b.t.Helper()
	b.wait(fmt.Sprintf("%s to be %q", selector, want), func() bool { return b.text(selector) == want })
}

func (b browser) waitAddress(part string) {
	b.t.Helper()
	b.wait(part+" in the address", func() bool { return strings.Contains(evaluate[string](b, "location.hash"), part) })
}

// mouse presses or releases the button, as the count-th click in a row.
func (b browser) mouse(kind input.DispatchMouseEventType, x, y float64, count int64) {
	b.t.Helper()
	event := input.DispatchMouseEventParams{Type: kind, X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: count}
	if _, err := chromedp.Call(b.ctx, input.DispatchMouseEvent, event); err != nil {
		b.t.Fatal(err)
	}
}
