//go:build !race

package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// browser is a page in headless Chromium, worked with real clicks and keys.
// The race detector would only make its large library slow to compile.
type browser struct {
	t   testing.TB
	ctx context.Context
	url string
}

func findChromium(t testing.TB) string {
	if testing.Short() {
		t.Skip("the browser tests are left out of a short run")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "headless-shell"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("no Chromium is on PATH, so the page is not tested")
	return ""
}

// launch starts a server and a browser. Anything on its console fails the test.
func launch(t testing.TB) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.WindowSize(1280, 900),
		chromedp.DisableGPU, chromedp.Flag("force-prefers-reduced-motion", true), chromedp.Flag("no-proxy-server", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, quit := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, _ = chromedp.NewContext(ctx)
	b := browser{t, ctx, "http://" + start(t, testConfig()) + "/"}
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
			b.t.Fatalf("still waiting for %s; the page says %q", what, b.text("#notice:not([hidden]), .status, .verdict, .stepper output"))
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

func (b browser) click(selector string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.centre(selected(selector))))
}

// press clicks the button or link with a label.
func (b browser) press(label string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.centre(fmt.Sprintf(`[...document.querySelectorAll('button, a')].find((e) => (e.ariaLabel ?? e.textContent) === %q)`, label))))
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
