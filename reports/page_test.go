package reports

import (
	"net/url"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vantage-dice/vantage/study"
)

// The fractions are worked by hand. Of the 216 throws of 3d6, the two highest make 12 in 16 and 2 in 1; a die of the
// wargame hits 3/5 of the time, and 21/25 with advantage.
func TestPageInBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	b := startBrowser(t)
	onlyPage := Options{Only: []string{pageKind}}
	builtin, _ := reportOn(t, resultsOf(t, study.Builtin(), 1000), onlyPage)
	const wargame = "weapon=hits-d10&model=re-roll-all&dice=3&measure=score&view=at-least&levels=normal,advantage"

	b.run("sections", func(b browser) {
		b.open(builtin, "")
		b.want(`$$("h2").map(h => h.textContent)`, "Findings,Explorer,Charts,Tables,Cross-check,Assumptions and extensions")
		b.want(`$$("a[href^='#']").every(a => $(a.hash))`, "true")
		b.want(`$$("figure svg").length > 20 && $$("figure svg").every(s => s.querySelector("title").textContent && s.getBBox().width > 0)`, "true")
		b.want(`$$("select, input").every(e => e.labels.length == 1)`, "true")
		b.want(`new Set($$("[id]").map(e => e.id)).size == $$("[id]").length`, "true")
	})
	b.run("pointing and keys", func(b browser) {
		b.open(builtin, "")
		x, y := b.middleOf(`$$(".bar").at(-1)`)
		b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
		b.wantReadout("Score: exactly 12", "disadvantage 0.46% 1/216", "normal 2.78% 1/36", "advantage 7.41% 2/27")
		b.want(`$(".pointed th").textContent`, "advantage")
		b.press(kb.Home + kb.ArrowLeft + kb.ArrowRight)
		b.wantReadout("Score: exactly 3", "disadvantage 12.50% 1/8", "normal 5.56% 1/18", "advantage 1.39% 1/72")
		b.click(`$("[value=at-most]")`)
		b.wantReadout("Score: at most 3", "disadvantage 19.91% 43/216", "normal 8.33% 1/12", "advantage 1.85% 1/54")
	})
	b.run("the address keeps the choice", func(b browser) {
		b.open(builtin, "")
		b.pick("weapon", "hits-d10")
		b.pick("model", "re-roll-all")
		b.pick("dice", "3")
		b.click(`$("[value=at-least]")`)
		b.click(`$("[value=disadvantage]")`)
		b.want(`location.hash`, "#"+wargame)

		b.open(builtin, wargame)
		b.press(kb.End)
		b.wantReadout("Hits: at least 3", "normal 21.60% 27/125", "advantage 59.27% 9261/15625")
		b.click(`$("nav [href='#tables']")`)
		b.want(`$("#plot-title").textContent`, "hits-d10 with 3 dice under re-roll-all")
	})
	b.run("no false certainty", func(b browser) {
		b.open(builtin, "weapon=sum-d6&dice=12&levels=normal&view=at-least")
		b.press(kb.Home)
		b.wantReadout("Score: at least 12", "normal 100% 1")
		b.press(kb.ArrowRight)
		b.wantReadout("Score: at least 13", "normal >99.99% 2176782335/2176782336") // 6^12
		b.press(kb.End)
		b.wantReadout("Score: at least 72", "normal <0.01% 1/2176782336")
	})
	b.run("a bad address is harmless", func(b browser) {
		b.open(builtin, "%=%")
		for _, fragment := range []string{"%", "=&=%ff", "weapon=__proto__&model=constructor&dice=-1&view=x&levels=,&measure=%3Cimg%20src=x%3E"} {
			b.follow(fragment)
			b.want(`[$("#plot-title").textContent, $$(".bar").length, $$("img").length]`, "sum-d6 with 2 dice under keep-two,33,0")
		}
	})
	b.run("sorting", func(b browser) {
		b.open(builtin, "")
		const heading, column = `$$("#tables th button").find(h => h.textContent == "normal")`, `$$("#tables tbody")[0].rows[0].cells[6].textContent`
		b.click(heading)
		b.want(column, "0.00") // the Trouble of hits-d10
		b.click(heading)
		b.want(column, "42.00") // 12d6, though 9.00 would come first as text
		b.want(heading+`.parentElement.ariaSort`, "descending")
	})
	b.run("a phone", func(b browser) {
		b.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
		b.open(builtin, wargame)
		b.value(`$$("details").forEach(d => d.open = true)`)
		b.want(`[innerWidth, document.documentElement.scrollWidth]`, "360,360")
		b.do(chromedp.TapXY(b.middleOf(`$(".bar")`)))
		b.wantReadout("Hits: at least 0", "normal 100% 1", "advantage 100% 1")
	})
	b.run("paper", func(b browser) {
		b.open(builtin, "")
		must(chromedp.Call(b.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}))
		b.want(`["nav", "#choice", "#plot svg", "figure svg", ".findings h3"].map(s => $(s).checkVisibility())`, "false,false,true,true,true")
		must(chromedp.Call(b.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "screen"}))
	})
	b.run("rolls", func(b browser) {
		dir, _ := reportOn(b.T, resultsOf(b.T, withRolls(&study.Study{}, "move stat=0", "move stat=1", "100d100"), 0), onlyPage)
		b.open(dir, "measure=result&view=at-least")
		b.press(kb.End)
		b.wantReadout("Result: strong-hit", "move stat=0 16.67% 1/6", "move stat=1 27.78% 5/18")
		b.pick("weapon", "100d100")
		b.click(`$("[value=at-most]")`)
		b.want(`[$$("#plot polyline").length, $("#readout td:last-child").textContent]`, "1,5050.00")
	})
	b.run("names stay text", func(b browser) {
		dir, _ := reportOn(b.T, hostileResults(b.T), onlyPage)
		b.open(dir, "")
		for _, name := range hostileNames {
			b.follow("weapon=" + url.QueryEscape(name) + "&model=keep-two&dice=2")
			b.want(`$("#plot-title").textContent`, name+" with 2 dice under keep-two")
			b.want(`[$$("script").length, $$("img").length, window.broken]`, "2,0,")
		}
	})
}
