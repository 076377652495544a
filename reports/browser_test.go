package reports

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A browser is one tab of a headless Chromium, which opens nothing but local files.
type browser struct {
	*testing.T
	tab    context.Context
	faults *faults
}

// faults are script errors, blocked content, and requests for anything but the page.
type faults struct {
	sync.Mutex
	list []string
}

func (f *faults) note(event any) {
	f.Lock()
	defer f.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		f.list = append(f.list, e.ExceptionDetails.Text+" "+e.ExceptionDetails.Exception.Description)
	case *log.EventEntryAdded:
		if e.Entry.Level == log.EntryLevelError {
			f.list = append(f.list, e.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		if e.Type != network.ResourceTypeDocument && !strings.HasPrefix(e.Request.URL, "data:") {
			f.list = append(f.list, "a request for "+e.Request.URL)
		}
	}
}

func startBrowser(t *testing.T) browser {
	var program string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && program == "" {
			program = found
		}
	}
	if program == "" && os.Getenv("VANTAGE_REQUIRE_BROWSER") != "" {
		t.Fatal("VANTAGE_REQUIRE_BROWSER is set, and chromium is not on PATH")
	} else if program == "" {
		t.Skip("the page is not tested in a browser, as chromium is not on PATH")
	}
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.StartTimeout(time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync",
		"disable-dev-shm-usage",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	limited, expire := context.WithTimeout(context.Background(), 3*time.Minute)
	allocator, quit := chromedp.NewExecAllocator(limited, options...)
	tab, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(func() { closeTab(); quit(); expire() })
	b := browser{t, tab, &faults{}}
	if err := chromedp.Listen(tab, b.faults.note); err != nil {
		t.Fatal(err)
	}
	return b
}

// run is a subtest, which also fails if the page has any fault.
func (b browser) run(name string, test func(browser)) {
	b.Run(name, func(t *testing.T) {
		b.T = t
		b.do(chromedp.EmulateViewport(1200, 900))
		test(b)
		b.faults.Lock()
		defer b.faults.Unlock()
		for _, fault := range b.faults.list {
			t.Error(fault)
		}
		b.faults.list = nil
	})
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.tab, actions...); err != nil {
		b.Fatal(err)
	}
}

// open loads a report's page afresh, with something after the # of its address.
func (b browser) open(dir, fragment string) {
	b.Helper()
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(dir, pageName)), "/")}
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address.String()+"#"+fragment))
}

// follow changes the address of the open page, as pasting a link does.
func (b browser) follow(fragment string) {
	b.Helper()
	script := fmt.Sprintf(`new Promise(done => { addEventListener("hashchange", () => done(true)); location.hash = %q })`, fragment)
	must(chromedp.Run(b.tab, chromedp.Evaluate[bool](script, chromedp.EvalAwaitPromise)))
}

// value evaluates a script, in which $ finds an element and $$ all of them.
func (b browser) value(script string) string {
	b.Helper()
	text, err := chromedp.Run(b.tab, chromedp.Evaluate[string]("(($, $$) => String("+script+"))(s => document.querySelector(s), s => [...document.querySelectorAll(s)])"))
	if err != nil {
		b.Fatal(err)
	}
	return text
}

func (b browser) want(script, want string) {
	b.Helper()
	if got := b.value(script); got != want {
		b.Errorf("%s\n got %s\nwant %s", script, got, want)
	}
}

func (b browser) pick(name, option string) {
	b.Helper()
	b.value(fmt.Sprintf(`(s => { s.value = %q; s.dispatchEvent(new Event("change", {bubbles: true})) })($("[name=%s]"))`, option, name))
}

// middleOf scrolls to an element, and returns its place in the window.
func (b browser) middleOf(element string) (x, y float64) {
	b.Helper()
	place := b.value(`(e => { e.scrollIntoView({block: "center"}); const r = e.getBoundingClientRect(); return [r.x + r.width/2, r.y + r.height/2] })(` + element + `)`)
	if _, err := fmt.Sscanf(place, "%g,%g", &x, &y); err != nil {
		b.Fatal(err)
	}
	return x, y
}

func (b browser) click(element string) {
	b.Helper()
	b.do(chromedp.MouseClickXY(b.middleOf(element)))
}

func (b browser) press(keys string) {
	b.Helper()
	b.do(chromedp.Focus(chromedp.CSS("#plot")), chromedp.KeyEvent(keys))
}

// wantReadout compares the explorer's caption, and then each row's name, chance and fraction.
func (b browser) wantReadout(want ...string) {
	b.Helper()
	b.want(`[$("#readout caption").textContent, ...$$("#readout tbody tr").map(r => [...r.cells].slice(0, 3).map(c => c.textContent).join(" "))].join("; ")`,
		strings.Join(want, "; "))
}
