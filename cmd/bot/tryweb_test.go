package main

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"clocksbot/internal/app/try"
)

func TestThePageInChromium(t *testing.T) {
	t.Parallel()
	chromium := startChromium(t)
	for name, visit := range map[string]func(*testing.T, *webTrial){
		"a newcomer solves the daily with the mouse": func(_ *testing.T, w *webTrial) {
			p := w.open(chromium, "")
			p.click("Today's puzzle")
			p.solveWithMouse()
			p.click("Stats")
			p.await(`document.querySelector(".picture img")?.naturalWidth`)
			p.holds(`document.querySelector(".picture").focus(), true`)
			p.do(chromedp.KeyEvent(kb.Enter))
			p.await(`document.querySelector(".large img").width > document.querySelector(".picture img").width`)
		},
		"another uses the keyboard alone": func(_ *testing.T, w *webTrial) {
			p := w.open(chromium, "")
			p.do(chromedp.KeyEvent("/dai"))
			p.await(`document.querySelectorAll("[role=option]").length == 1`)
			p.do(chromedp.KeyEvent(kb.ArrowDown + kb.Enter + kb.Enter))
			p.do(chromedp.KeyEvent(strings.Join(p.needed(), "")))
			p.sees("Solved at par")
		},
		"two tabs race": func(t *testing.T, w *webTrial) {
			alice, bob := w.open(chromium, "as=alice"), w.open(chromium, "")
			bob.enter("as bob")
			bob.await(`document.title.startsWith("bob") && ` + connected)
			alice.click("Race")
			alice.click("Join")
			alice.solveWithMouse()
			bob.sees("🥇 alice")
			if strings.Contains(bob.text(), "Solved at par") {
				t.Error("bob sees alice's private game")
			}
			bob.click("Join")
			bob.solveWithMouse()
			alice.sees("🥈")
			bob.sees("🥈")
		},
		"a sprint ends by itself": func(_ *testing.T, w *webTrial) {
			p := w.open(chromium, "")
			p.click("Sprint")
			p.await(`/in [23] minutes/.test(document.body.innerText)`)
			p.enter("skip 178s")
			p.sees("Time is up")
		},
		"skip brings the post and the reminder": func(_ *testing.T, w *webTrial) {
			p := w.open(chromium, "")
			p.enter("/clocks-admin schedule channel:#general time:09:00")
			p.enter("/clocks settings remind:20:00")
			p.enter("skip 1d")
			p.await(`document.querySelector("article.public:not(.mine) [value='daily:wild']") && document.querySelector("nav .unread")`)
			p.click("Your DM")
			p.await(`document.querySelectorAll("[value=unremind]").length == 2`)
		},
		"a menu turns the page of help": func(_ *testing.T, w *webTrial) {
			p := w.open(chromium, "")
			p.click("Help")
			p.await(`document.activeElement.matches("article")`)
			p.do(chromedp.KeyEvent(strings.Repeat(kb.Tab, 5) + kb.Enter + strings.Repeat(kb.ArrowDown, 3) + kb.Enter))
			p.sees("Press 🔍 at the top of that message")
			p.enter("help")
			p.sees("Shift+Enter")
			p.holds(`!/quit|Apps/.test(document.body.innerText)`)
		},
		"a menu's item can be chosen twice": func(_ *testing.T, w *webTrial) {
			w.typeAs("alice", "/clocks leaderboard")
			p := w.open(chromium, "")
			for range 2 {
				p.holds(`document.querySelector("article.public summary").focus(), true`)
				p.answered(func() { p.do(chromedp.KeyEvent(kb.Enter + kb.ArrowDown + kb.Enter)) })
			}
			p.holds(`document.body.innerText.split("🏆").length == 4`)
		},
		"Export downloads": func(t *testing.T, w *webTrial) {
			p, folder := w.open(chromium, ""), t.TempDir()
			_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder, EventsEnabled: new(true)})
			check(t, err)
			progress := chromedp.BrowserEvents(p.ctx, browser.DownloadProgress)
			p.answered(func() { p.enter("/clocks daily") })
			p.enter("/clocks privacy")
			p.click("Export")
			p.click("clocksbot-export.json")
			for event, err := range progress {
				if check(t, err); event.State != "inProgress" {
					break
				}
			}
			if data, err := os.ReadFile(filepath.Join(folder, "clocksbot-export.json")); !strings.Contains(string(data), `"daily"`) {
				t.Errorf("got %q, %v", data, err)
			}
		},
		"a game outlasts a reload and a restart": func(_ *testing.T, w *webTrial) {
			p := w.open(chromium, "")
			p.enter(playSample)
			p.click("4")
			p.sees("3 to go")
			p.do(chromedp.Reload())
			p.sees("3 to go")
			w.restartAfter(func() {
				p.sees("The bot has stopped")
				p.enter("/clocks resume")
				p.await(`document.getElementById("line").value == "/clocks resume"`)
			})
			p.sees("The bot was restarted")
			p.holds(`!document.querySelector("article")`)
			p.click("Send")
			p.solveWithMouse()
		},
		"a tab that was paused for others goes on": func(_ *testing.T, w *webTrial) {
			first := w.open(chromium, "")
			for range 4 {
				w.open(chromium, "as=other")
			}
			first.sees("This tab is paused")
			first.enter(playSample)
			first.sees("4 to go")
		},
		"HTML stays text": func(t *testing.T, w *webTrial) {
			const name, board = "<b id=x>&amp;**", `<img id=x src="x"> 1 2`
			p := w.open(chromium, "as="+url.QueryEscape(name))
			p.enter("/clocks stats")
			p.await(fmt.Sprintf(`[...document.querySelectorAll("strong")].some(s => s.innerText == %q)`, name))
			p.enter("/clocks solve board:" + board)
			p.sees(board)
			p.enter("<i id=x>")
			p.sees("no button “<i id=x>”")
			p.enter("<i id=x>**330222212**")
			p.await(`document.querySelector(".chat .text")?.innerText == "<i id=x>**330222212**"`)
			if evaluate[bool](p, `!!document.getElementById("x")`) {
				t.Error("typed text became an element")
			}
		},
	} {
		t.Run(name, func(t *testing.T) { visit(t, startWebTrial(t)) })
	}
}

func TestThePageIsForItsOwnMachineOnly(t *testing.T) {
	w := startWebTrial(t)
	for name, change := range map[string]func(*http.Request){
		"origin": func(r *http.Request) { r.Header.Set("Origin", "http://other.example") },
		"site":   func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") },
		"host":   func(r *http.Request) { r.Host = "other.example" },
	} {
		for path, form := range map[string]url.Values{"": nil, "events": nil, "suggestions": nil, "files/1/a.png": nil, "act": {"line": {"/clocks daily"}}} {
			isLink := path == "" && name != "host"
			status, body := w.request(path, form, change)
			if isLink && status != http.StatusOK || !isLink && (status != http.StatusForbidden || !strings.Contains(body, "SSH tunnel")) {
				t.Errorf("/%s from another %s: status %d", path, name, status)
			}
		}
	}
	t.Chdir(t.TempDir())
	for _, address := range []string{":8080", "0.0.0.0:8080", "[::]:8080", "192.0.2.1:8080", "other.example:80", "nonsense"} {
		runWith(t, nil, "", "try", "--web", "--listen", address).expect(t, exitSetup, "not a loopback address")
	}
	runWith(t, nil, "", "try", "--web", "--listen", w.address()).expect(t, exitSetup, "choose another port")
	runWith(t, nil, "", "try", "--listen", "8080").expect(t, exitSetup, "needs --web")
}

func TestOnePlayerNeverGetsAnothersPrivateMessage(t *testing.T) {
	w := startWebTrial(t)
	w.typeAs("alice", "/clocks privacy", "export")
	w.request("act?as=alice&in=dm", url.Values{"line": {"/clocks solve 330222212"}}, nil)
	_, own := w.request("events?as=alice", nil, nil)
	file := regexp.MustCompile(`files/\d+/[\w.-]+`).FindString(own)
	if status, _ := w.request(file+"?as=alice", nil, nil); status != http.StatusOK || file == "" {
		t.Fatalf("alice gets status %d for %q", status, file)
	}
	if status, _ := w.request(file+"?as=bob", nil, nil); status != http.StatusNotFound {
		t.Errorf("bob gets status %d for alice's file", status)
	}
	w.request("act?as=bob", url.Values{"entry": {"1"}, "button": {"delete"}}, nil)
	for _, place := range []try.Place{try.InServer, try.InGroup, try.InDM} {
		if _, seen := w.request("events?as=bob&in="+string(place), nil, nil); strings.Contains(seen, "alice") || strings.Contains(seen, "erase") {
			t.Errorf("in the %s, bob receives %s", place, seen)
		}
	}
}

func TestTheTextBoxSuggestsCommandsOptionsAndValues(t *testing.T) {
	w := startWebTrial(t)
	for line, want := range map[string]string{
		"/lad":                               "/clocks ladder ",
		"/clocks-admin sch":                  "/clocks-admin schedule ",
		"/clocks play di":                    "/clocks play difficulty:",
		"/clocks play variant:w":             "/clocks play variant:wild ",
		"/clocks daily variant:wild ":        "/clocks daily variant:wild puzzle:",
		"/clocks solve board:9 9 12 st":      "/clocks solve board:9 9 12 steps:",
		"/clocks solve 330222212 steps:t":    "/clocks solve 330222212 steps:true ",
		"/clocks settings timezone:new york": "/clocks settings timezone:America/New_York ",
	} {
		if _, offered := w.request("suggestions?line="+url.QueryEscape(line), nil, nil); !strings.Contains(offered, `"suggestion-0" role="option" data-begin="`+want+`"`) {
			t.Errorf("%q: got %s", line, offered)
		}
	}
}

// BenchmarkPress measures from a click until the page holds its result.
func BenchmarkPress(b *testing.B) {
	p := startWebTrial(b).open(startChromium(b), "")
	var times []float64
	for i := 0; b.Loop(); i++ {
		if i%50 == 0 {
			p.enter(playSample)
			p.sees("Score 0")
		}
		time.Sleep(100 * time.Millisecond) // A player may press ten times a second.
		times = append(times, evaluate[float64](p, `new Promise(done => {
			const start = performance.now();
			new MutationObserver((_, observer) => { observer.disconnect(); requestAnimationFrame(() => done(performance.now() - start)) })
				.observe(document.getElementById("log"), {childList: true});
			[...document.querySelectorAll("[data-key='1']")].at(-1).click();
		})`))
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)-1], "worst-ms")
}

// BenchmarkSkip skips 30 days for a dozen players, who each have a reminder and an open game, in a server that has a daily post.
func BenchmarkSkip(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		w := startWebTrial(b)
		w.typeAs("admin", "/clocks-admin schedule channel:#general time:09:00", "/clocks race")
		for player := range 12 {
			w.typeAs(fmt.Sprint("player", player), "join", "/clocks daily", "/clocks sprint", fmt.Sprintf("/clocks settings remind:%d:00", player+8))
		}
		b.StartTimer()
		w.typeAs("admin", "skip 30d")
	}
}

// BenchmarkLongChat reports the live heap after 2,000 messages, and after 20,000.
func BenchmarkLongChat(b *testing.B) {
	w := startWebTrial(b)
	for b.Loop() {
		for sent := 1; sent <= 20000; sent++ {
			w.typeAs(fmt.Sprint("player", sent%12), "/clocks help")
			if sent%600 == 0 {
				w.typeAs("admin", "skip 1m") // This keeps the players within their rate.
			}
			if sent == 2000 || sent == 20000 {
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), fmt.Sprintf("MiB-after-%d", sent))
			}
		}
	}
}
