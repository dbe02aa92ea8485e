package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"clocksbot/internal/game"
)

const newest = `document.getElementById("log").lastElementChild`

// shows checks that the newest message has at least some elements of a kind, and that nothing hides the top or the bottom of any.
func (p tab) shows(selector string, least int) {
	p.tb.Helper()
	p.holds(fmt.Sprintf(`(all => all.length >= %d && all.every(e => {
		const r = e.getBoundingClientRect();
		return [r.top + 2, r.bottom - 2].every(y => e.contains(document.elementFromPoint(r.x + r.width/2, y)));
	}))([...%s.querySelectorAll(%q)])`, least, newest, selector))
}

// use presses a button of the newest message, after scrolling to it as a player would.
func (p tab) use(selector string) {
	p.tb.Helper()
	p.answered(func() {
		p.holds(fmt.Sprintf(`(b => b && (b.scrollIntoView({block: "nearest"}), b.focus(), b.click(), true))(%s.querySelector(%q))`, newest, selector))
	})
}

func TestTheClocksStayInView(t *testing.T) {
	t.Parallel()
	chromium := startChromium(t)
	for _, size := range [][2]int64{{1366, 657}, {1280, 800}, {390, 720}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			w := startWebTrial(t)
			p := w.open(chromium, "")
			p.do(chromedp.EmulateViewport(size[0], size[1]))
			inView := func() {
				t.Helper()
				p.shows(".board img", 9)
				if size[0] > size[1] {
					p.shows(".row button", 1)
				}
				w.typeAs("other", "skip 2s") // This keeps the player within their rate.
			}
			opened := func() {
				t.Helper()
				inView()
				p.holds(newest + `.querySelector(".text").getBoundingClientRect().top >= ` + newest + `.querySelector(".board").getBoundingClientRect().top`)
				p.shows(".text > :first-child > strong:first-child", 0)
			}
			play := func() {
				t.Helper()
				opened()
				for _, button := range []string{"[value^=hint]", "[data-key]:enabled"} {
					p.use(button)
					inView()
				}
			}
			walk := func(button string) {
				t.Helper()
				for _, button := range []string{button, ".row:last-of-type .style-1", ".row:last-of-type .style-1"} {
					p.use(button)
					opened()
				}
			}
			p.answered(func() { p.paste("/clocks ladder") })
			opened()
			p.use("[data-key]:enabled")
			inView()
			for _, command := range []string{"coop difficulty:hard", "daily variant:wild", "play variant:tangle", "play difficulty:hard"} {
				p.answered(func() { p.paste("/clocks " + command) })
				play()
			}
			p.use("[value^=giveup]")
			inView()
			p.use("[value^=confirm]")
			walk("[value^=why]")
			p.answered(func() { p.paste("/clocks solve 330222212") })
			walk("[value^=explain]")
			for lesson := range game.LessonCount {
				p.answered(func() { p.paste("/clocks learn") })
				if evaluate[bool](p, "!!"+newest+`.querySelector("[value=course]")`) {
					p.use("[value=course]")
				}
				if lesson > 0 {
					p.use(fmt.Sprintf(".menu button:nth-child(%d)", lesson+1))
				}
				play()
			}
			p.answered(func() { p.paste("/clocks solve 111111111 explain:true steps:true") })
			p.shows(".byline bdi", 1)
		})
	}
}

func TestThePageActsOnlyAsThePlayerMeans(t *testing.T) {
	t.Parallel()
	chromium := startChromium(t)
	// settled waits until everything that the page has sent so far is answered.
	settled := func(p tab) {
		p.answered(func() { p.paste("skip 1s") })
		p.await(newest + `.matches(".note")`)
	}
	for name, visit := range map[string]func(*webTrial, tab){
		"digits go to whatever has the focus": func(_ *webTrial, p tab) {
			p.answered(func() { p.paste("/clocks daily") })
			p.answered(func() { p.paste(playSample) })
			p.holds(`getComputedStyle(` + newest + `).outlineWidth == "2px"`)
			p.do(chromedp.KeyEvent("4"))
			p.sees("3 to go")
			p.holds(`document.getElementById("line").focus(), true`)
			p.do(chromedp.KeyEvent("5"))
			p.holds(`document.getElementById("line").value == "5"`)
			p.do(chromedp.KeyEvent(kb.Backspace + kb.Escape + "589"))
			p.sees("Solved at par")
			p.holds(`document.querySelector("article").innerText.includes("Score 0")`)
		},
		"11 is key 11": func(_ *webTrial, p tab) {
			p.answered(func() { p.paste("/clocks play board:9 9 9 9 9 9 9 12 12 keys:A B C D E F G H I BC DE FG") })
			p.do(chromedp.KeyEvent("11" + "10" + "1" + kb.Enter + "12"))
			p.sees("Solved at par")
		},
		"a double click stays on its first button": func(_ *webTrial, p tab) {
			p.answered(func() { p.click("Today's puzzle") })
			x, y := p.locate("5")
			p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
			settled(p)
			p.sees("Score 0")
		},
		"two quick presses both count": func(_ *webTrial, p tab) {
			for _, command := range []string{"play", "coop"} {
				p.answered(func() { p.paste("/clocks " + command + " board:6 6 12 6 6 12 12 12 12") })
				x, y := p.locate("1")
				p.do(chromedp.MouseClickXY(x, y))
				p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
				p.await(newest + `.querySelectorAll(".board img[alt$='12']").length == 9`)
			}
		},
		"a button that is held down is not replaced": func(w *webTrial, p tab) {
			p.answered(func() { p.paste(playSample) })
			x, y := p.locate("5")
			p.do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
			w.typeAs("admin", "4")
			p.do(chromedp.MouseEvent("mouseReleased", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
			p.sees("2 to go")
		},
		"a paste keeps its lines, and any message can be solved": func(_ *webTrial, p tab) {
			p.paste("Case 1\n3 3 0\n2 2 2\n2 1 2")
			p.sees("4 5 8 9")
			p.holds(`document.querySelector(".chat .text").innerText.split("\n").length == 4`)
			p.answered(func() { p.holds(`document.querySelector(".chat .solve").click(), true`) })
			p.holds(newest + `.innerText.includes("4 5 8 9")`)
		},
		"a spoiler opens on Enter, and not on focus": func(_ *webTrial, p tab) {
			p.answered(func() { p.paste("/clocks check board:330222212 moves:4 5") })
			const hidden = `getComputedStyle(document.querySelector(".spoiler")).color == "rgba(0, 0, 0, 0)"`
			p.holds(`document.querySelector(".spoiler").focus(), ` + hidden)
			p.do(chromedp.KeyEvent(kb.Enter))
			p.holds("!(" + hidden + ")")
		},
		"the list of features starts a match": func(_ *webTrial, p tab) {
			p.click("All features")
			p.click("Match")
			p.sees("/clocks race rounds:3")
		},
		"the browser remembers the player and the language": func(w *webTrial, p tab) {
			p.paste("as alice")
			p.await(`document.title.startsWith("alice") && ` + connected)
			guest := w.open(chromium, "as=guest&once")
			guest.do(chromedp.Reload())
			guest.await(`document.title.startsWith("guest") && !location.search`)
			p.click("English")
			p.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowDown + kb.ArrowUp))
			p.holds(`document.activeElement.innerText == "Deutsch"`)
			p.do(chromedp.KeyEvent(kb.Enter))
			p.await(`document.documentElement.lang == "de" && ` + connected)
			later := w.open(chromium, "")
			later.holds(`document.title.startsWith("alice") && !location.search && document.body.innerText.includes("Dreh alle neun Uhren")`)
			later.holds(`document.cookie = "clocksbot-language=; max-age=0"`) // The other tests share this browser's cookies.
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := startWebTrial(t)
			visit(w, w.open(chromium, ""))
		})
	}
}

func TestOpeningThePagePostsNothing(t *testing.T) {
	w := startWebTrial(t)
	w.typeAs("admin", "/clocks coop")
	w.stop()
	w.start("127.0.0.1:0")
	for range 2 {
		w.request("", nil, nil)
		if _, event := w.request("events", nil, nil); !strings.Contains(event, `"messages":null`) {
			t.Errorf("got %s", event)
		}
	}
}

func TestThePageSpeaksTheBrowsersLanguage(t *testing.T) {
	w := startWebTrial(t)
	for asked, want := range map[string]string{"de-AT,en;q=0.5": "de", "zh-HK": "zh-TW", "pt": "pt-BR", "tlh": "en-US", "": "en-US"} {
		_, page := w.request("", nil, func(r *http.Request) { r.Header.Set("Accept-Language", asked) })
		if !strings.Contains(page, `<html lang="`+want+`">`) {
			t.Errorf("%q: got %.50s", asked, page)
		}
	}
}
