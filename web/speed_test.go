//go:build !race

package web

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/boyi-engine/boyi/internal/testkit/workloads"
)

// timed runs a script in the page, and returns the milliseconds until the
// condition holds and the page is laid out.
func (b browser) timed(script, condition string) float64 {
	b.t.Helper()
	return evaluate[float64](b, `new Promise((resolve, reject) => {
		const $ = (selector) => document.querySelector(selector);
		const press = (label) => [...document.querySelectorAll('button')].find((e) => (e.ariaLabel ?? e.textContent) === label).click();
		const began = performance.now();
		setTimeout(reject, 20000, new Error('it takes too long'));
		new MutationObserver((_, observer) => {
			if (!$('#notice').hidden) reject(new Error($('#notice').textContent));
			else if (%s) resolve(document.body.offsetHeight && performance.now() - began);
			else return;
			observer.disconnect();
		}).observe(document.body, { subtree: true, childList: true, attributes: true });
		%s;
	})`, condition, script)
}

// open times drawing what an address names.
func (b browser) open(screen string, settings url.Values) float64 {
	evaluate[bool](b, `(window.next = %q, true)`, "#"+screen+"?"+settings.Encode())
	return b.timed(`$('.board, .picture')?.remove(); location.hash = next + '&' + Math.random()`, `$('.board')`)
}

// reportMedians runs sample until the benchmark ends.
func reportMedians(b *testing.B, sample func() map[string]float64) {
	times := map[string][]float64{}
	for b.Loop() {
		for name, ms := range sample() {
			times[name] = append(times[name], ms)
		}
	}
	b.ReportMetric(0, "ns/op")
	for name, all := range times {
		slices.Sort(all)
		b.ReportMetric(all[len(all)/2], name+"-ms")
	}
}

// BenchmarkPage times what a user waits for, from the click to the layout.
func BenchmarkPage(b *testing.B) {
	page := launch(b)
	run := func(name string, sample func(browser) map[string]float64) {
		b.Run(name, func(b *testing.B) {
			reportMedians(b, func() map[string]float64 { return sample(browser{b, page.ctx, page.url}) })
		})
	}
	run("load", func(p browser) map[string]float64 {
		p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url))
		return map[string]float64{"load": evaluate[float64](p, `new Promise(function poll(resolve) {
			if (document.querySelector('.board')) resolve(performance.now()); else setTimeout(poll, 2, resolve);
		})`)}
	})
	for _, w := range workloads.Games() {
		settings := url.Values{"game": {w.Name}, "from": {w.From}, "moves": {strings.Join(w.Moves, " ")}, "p1": {"you"}, "p2": {"you"}}
		run(w.Name+"/"+w.Size, func(p browser) map[string]float64 {
			const move = `$('.board').old = true; $('[name=move]').value = $('[name=move]').placeholder.split(' ').at(-1); press('Move')`
			return map[string]float64{
				"open": p.open("play", settings), "move": p.timed(move, `!$('.board').old`),
				"analyse": p.timed(`location.hash = '#analyse'`, `$('.analysing .line:not([hidden])')`),
				"leave":   p.timed(`location.hash = '#play'`, `!$('.analysing')`),
			}
		})
	}
	long := workloads.LongChessGame()
	for _, plies := range []int{8, 80, 800} {
		run(fmt.Sprintf("record/%d-plies", plies), func(p browser) map[string]float64 {
			p.open("play", url.Values{"game": {"chess"}, "p1": {"you"}, "p2": {"you"}})
			p.enter("paste", "[White \"Ann\"]\n\n"+strings.Join(long[:plies], " {a comment} ")+" *")
			times := map[string]float64{
				"paste":  p.timed(`$('.board').old = true; press('Load')`, `!$('.board').old`),
				"back":   p.timed(`$('.board').old = true; press('Undo')`, `!$('.board').old`),
				"export": p.timed(`press('Export')`, `$('dialog a[download]')`),
			}
			if p.press("Close"); plies < len(long) {
				times["review"] = p.timed(`press('Review')`, `$('.graph')?.checkVisibility()`)
			}
			return times
		})
	}
	for size, instance := range map[string]string{"tiny": "123/405/786", "large": "173/805/246"} {
		run("explain/"+size, func(p browser) map[string]float64 {
			p.open("play", url.Values{"game": {"nim"}})
			const drawn = `$('.pane svg') && !$('.pane svg').old && ($('.pane svg').old = true)`
			return map[string]float64{
				"open": p.timed(`location.hash = '#explain?subject=sliding&algorithm=bfs&instance=`+instance+`&' + Math.random()`, drawn),
				"back": p.timed(`press('Step back')`, drawn),
			}
		})
	}
	for _, w := range workloads.Puzzles() {
		run(w.Name+"/"+w.Size, func(p browser) map[string]float64 {
			times := map[string]float64{"open": p.open("puzzles", url.Values{"puzzle": {w.Name}, "from": {w.From}})}
			times["solve"] = p.timed(`$('.status').firstChild.old = true; press('Solve')`, `$('.runs td') && !$('.status').firstChild.old`)
			if w.Name != "andor" {
				p.timed(`press('Last step')`, `$('.status').dataset.result === 'p1win'`)
				times["back"] = p.timed(`press('Step back')`, `$('.status').dataset.result !== 'p1win'`)
				times["step"] = p.timed(`press('Step forward')`, `$('.status').dataset.result === 'p1win'`)
			}
			return times
		})
	}
}
