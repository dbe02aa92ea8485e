package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"clocksbot/internal/app/config"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/solver"
)

// A webTrial is `bot try --web`, running in this process.
type webTrial struct {
	tb   testing.TB
	link string
	data string
	stop func()
}

func startWebTrial(tb testing.TB) *webTrial {
	tb.Helper()
	w := &webTrial{tb: tb, data: filepath.Join(tb.TempDir(), "try.db")}
	w.start("127.0.0.1:0")
	return w
}

func (w *webTrial) start(address string) {
	w.tb.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	printed, stdout := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		args := []string{"try", "--web", "--listen", address, "--data", w.data}
		exited <- run(ctx, config.Process{Args: args, Getenv: func(string) string { return "" }, Stdin: strings.NewReader(""), Stdout: stdout, Stderr: w.tb.Output()})
		_ = stdout.Close()
	}()
	w.stop = sync.OnceFunc(func() {
		cancel()
		if code := <-exited; code != exitOK {
			w.tb.Errorf("exit code %d", code)
		}
	})
	w.tb.Cleanup(w.stop)
	first, err := bufio.NewReader(printed).ReadString('\n')
	check(w.tb, err)
	w.link = regexp.MustCompile(`http\S+`).FindString(first)
}

// restartAfter stops the bot for the length of a function. Meanwhile its port cuts every
// connection, and stays taken so that no other test's server gets it.
func (w *webTrial) restartAfter(stopped func()) {
	w.tb.Helper()
	w.stop()
	listener, err := net.Listen("tcp", w.address())
	check(w.tb, err)
	holder := &httptest.Server{Listener: listener, Config: &http.Server{
		Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }),
	}}
	holder.Start()
	stopped()
	holder.Close()
	w.start(w.address())
}

func (w *webTrial) address() string { return strings.Trim(strings.TrimPrefix(w.link, "http:"), "/") }

// request returns the status and body of the answer to a request, which change may alter first.
func (w *webTrial) request(path string, form url.Values, change func(*http.Request)) (int, string) {
	w.tb.Helper()
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(w.tb.Context(), method, w.link+path, strings.NewReader(form.Encode()))
	check(w.tb, err)
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if change != nil {
		change(req)
	}
	resp, err := http.DefaultClient.Do(req)
	check(w.tb, err)
	defer resp.Body.Close()
	body := bufio.NewReader(resp.Body)
	if strings.HasPrefix(path, "events") && resp.StatusCode == http.StatusOK { // A stream has no end, so only its first event is read.
		event, _ := body.ReadString('\n')
		return resp.StatusCode, event
	}
	all, err := io.ReadAll(body)
	check(w.tb, err)
	return resp.StatusCode, string(all)
}

func (w *webTrial) typeAs(player string, lines ...string) {
	w.tb.Helper()
	for _, line := range lines {
		w.request("act?as="+player, url.Values{"line": {line}}, nil)
	}
}

// startChromium starts the first browser that works, and skips the test where none is installed. Google's build comes first,
// because Ubuntu, as on GitHub's runners, lets it set up its sandbox and does not let every build of Chromium do so.
func startChromium(tb testing.TB) context.Context {
	tb.Helper()
	if testing.Short() {
		tb.Skip("-short leaves out the browser")
	}
	var failures error
	for _, name := range []string{"google-chrome", "chromium", "chromium-browser"} {
		program, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		ctx, err := startBrowser(tb, program)
		if err == nil {
			return ctx
		}
		failures = errors.Join(failures, fmt.Errorf("%s: %w", program, err))
	}
	check(tb, failures)
	tb.Skip("neither Chrome nor Chromium is on PATH")
	return nil
}

// startBrowser keeps the sandbox on, except for root, for whom the browser has none.
func startBrowser(tb testing.TB, program string) (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1200, 900),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.WSURLReadTimeout(discordtest.Patience))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	tb.Cleanup(stop)
	ctx, closeAll := chromedp.NewContext(ctx)
	tb.Cleanup(closeAll)
	return ctx, chromedp.Do(ctx)
}

const connected = `document.getElementById("log").ariaBusy == "false"`

// A tab is one player's page.
type tab struct {
	tb  testing.TB
	ctx context.Context
}

func (w *webTrial) open(chromium context.Context, query string) tab {
	w.tb.Helper()
	ctx, closeTab := chromedp.NewContext(chromium)
	w.tb.Cleanup(closeTab)
	p := tab{w.tb, ctx}
	p.do(chromedp.Navigate(w.link + "?" + query))
	p.await(connected)
	return p
}

func (p tab) do(action chromedp.Action[chromedp.Void]) {
	p.tb.Helper()
	check(p.tb, chromedp.Do(p.ctx, action))
}

func evaluate[T any](p tab, script string) T {
	p.tb.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	check(p.tb, err)
	return value
}

// await waits until a condition holds on the page, which may be loading.
func (p tab) await(condition string) {
	p.tb.Helper()
	for deadline := time.Now().Add(discordtest.Patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if holds, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool]("!!("+condition+")")); holds {
			return
		}
	}
	p.tb.Fatalf("%s never held on:\n%s", condition, p.text())
}

func (p tab) text() string { return evaluate[string](p, "document.body.innerText") }

func (p tab) sees(text string) {
	p.tb.Helper()
	p.await(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

// locate scrolls to the last visible control that has a label, or whose first line is that label, and returns its centre.
func (p tab) locate(label string) (x, y float64) {
	p.tb.Helper()
	control := fmt.Sprintf(`[...document.querySelectorAll("button, a, summary")].findLast(c => c.checkVisibility() && (c.ariaLabel ?? c.innerText.trim().split("\n")[0]) == %q)`, label)
	p.await(control)
	_, err := chromedp.Call(p.ctx, page.BringToFront, cdp.Empty{})
	check(p.tb, err)
	at := evaluate[[2]float64](p, `{ const c = `+control+`; c.scrollIntoView({block: "nearest"}); const r = c.getBoundingClientRect(); [r.x + r.width/2, r.y + r.height/2] }`)
	return at[0], at[1]
}

func (p tab) click(label string) {
	p.tb.Helper()
	p.do(chromedp.MouseClickXY(p.locate(label)))
}

// answered does something, and waits until a message has arrived or changed.
func (p tab) answered(do func()) {
	p.tb.Helper()
	const version = `Math.max(0, ...[...document.querySelectorAll("article")].map(a => a.dataset.version))`
	before := evaluate[int](p, version)
	do()
	p.await(fmt.Sprint(version, " > ", before))
}

// paste puts a text into the text box at once, and sends it.
func (p tab) paste(text string) {
	p.tb.Helper()
	p.holds(fmt.Sprintf(`document.getElementById("line").focus(), document.execCommand("insertText", false, %q)`, text))
	p.do(chromedp.KeyEvent("\r"))
}

func (p tab) holds(condition string) {
	p.tb.Helper()
	if !evaluate[bool](p, "!!("+condition+")") {
		p.tb.Errorf("%s does not hold on:\n%s", condition, p.text())
	}
}

func (p tab) enter(line string) {
	p.tb.Helper()
	evaluate[bool](p, `document.getElementById("line").focus(), true`)
	p.do(chromedp.KeyEvent(line + "\r"))
}

// needed reads the newest classic game from the alt text of its faces, and returns the keys that solve it.
func (p tab) needed() []string {
	p.tb.Helper()
	const faces = `[...document.querySelectorAll("[data-key]")].at(-1)?.closest("article").querySelectorAll(".board img")`
	p.await(faces)
	board, _, err := solver.Parse(evaluate[string](p, `[...`+faces+`].map(face => face.alt).join(" ")`), solver.Hours)
	check(p.tb, err)
	return strings.Fields(solver.Solve(board).String())
}

func (p tab) solveWithMouse() {
	p.tb.Helper()
	keys := p.needed()
	for i, key := range keys {
		p.sees(fmt.Sprintf("%d to go", len(keys)-i))
		p.click(key)
	}
	p.sees("Solved at par")
}
